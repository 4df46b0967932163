{{ config(enabled=uses('traffic')) }}

with

requests as (

    select
        -- Anything but Unix seconds, such as milliseconds, gives no day and is counted as malformed.
        case
            when request_time between 0 and 9999999999
                then {{ add_seconds("timestamp '1970-01-01 00:00:00'", 'request_time') }}
        end as requested_at,
        request_id,
        uid,
        exp_id,
        items

    from {{ log_table('debug_log', {
        'request_id': 'text', 'module': 'text', 'request_time': 'integer', 'exp_id': 'text',
        'items': 'text', 'uid': 'text',
    }) }} as debug_log
    where {{ as_text('module') }} = 'recommend'

)

select
    coalesce({{ as_text('cast(' ~ in_shop_time('requested_at') ~ ' as date)', 16) }}, '') as log_day,
    nullif(trim({{ as_text('request_id', 255) }}), '') as request_id,
    {{ as_text('uid', 255) }} as user_id,
    {{ as_text('exp_id', 255) }} as exp_id,
    {{ as_text('items') }} as items

from requests

{{ config(
    enabled=uses('traffic'),
    materialized='incremental',
    unique_key='log_day',
    incremental_strategy='delete+insert',
    full_refresh=false,
    meta={'indexed_by': [['log_day', 'reading', 'logged_rows'], ['item_id', 'event_key']]},
) }}

with

unread_days as (

    {{ unread_days('prepub') }}

),

requests as (

    -- Without its strings, 101:0.9:{"ctr":0.1,"cvr":0.2},104:0.6 is 101:0.9:{:0.1,:0.2},104:0.6.
    select
        unread_days.*,
        debug.request_id,
        debug.user_id,
        debug.exp_id,
        {{ remove_matches("coalesce(debug.items, '')", '"(\\\\.|[^"\\\\])*"') }} as items

    from {{ ref('stg_logs__debug') }} as debug
    inner join unread_days on debug.log_day = unread_days.log_day

),

pieces as (

    -- So a piece starts an item only if it has an id before a colon.
    select
        requests.*,
        case
            when {{ matches('trim(listed.piece)', '^[^:{}\\[\\]]+:') }}
                then {{ as_text(remove_matches('trim(listed.piece)', ':.*'), 255) }}
        end as item_id

    from requests
    cross join {{ split_on_commas('requests.items', 'listed') }}

),

read_events as (

    select
        log_day,
        reading,
        logged_rows,
        happened_on,
        {{ id_from_text('user_id', 'customer_id') }} as customer_id,
        {{ id_from_text('item_id', 'item_id') }} as item_id,
        'expose' as event,
        exp_id,
        {{ stable_hash(['request_id', 'user_id', 'item_id']) }} as event_key,
        case
            when happened_on is null then 'malformed day'
            when item_id is null then 'no item or event'
            when request_id is null then 'no request id'
        end as problem

    from pieces
    where item_id is not null or not {{ matches('items', '(^|,) *[^:{}\\[\\], ][^:{}\\[\\],]*:') }}

)

{{ new_and_kept_events('read_events', 'unread_days') }}

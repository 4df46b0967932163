{{ config(enabled=setting('shop') == 'woocommerce' and uses('carts')) }}

{% set hour, day = 3600, 86400 %}
{% set epoch = "timestamp '1970-01-01 00:00:00'" %}

with

sessions as (

    select
        accounts.id as account_id,
        {{ as_integer('max(sessions.session_expiry)') }} as expiry,
        {{ as_integer('max(' ~ number_or_null('activity.meta_value') ~ ')') }} as last_active

    from {{ prefixed_table('woocommerce', 'woocommerce_sessions') }} as sessions
    {{ then_join() }} {{ prefixed_table('woocommerce', 'users') }} as accounts
        on accounts.id = {{ number_or_null('sessions.session_key') }}
    left join {{ prefixed_table('woocommerce', 'usermeta') }} as activity
        on accounts.id = activity.user_id and activity.meta_key = 'wc_last_active'
    group by accounts.id

),

visits as (

    -- A cart has no time of its own, so that of the last visit stands in. A visit renews the session for up to a week.
    select
        account_id,
        greatest(coalesce(last_active, 0), expiry - 7 * {{ day }}) as earliest,
        case
            when last_active is null then expiry
            -- Older versions keep only the day.
            when mod(last_active, {{ day }}) = 0 then last_active + {{ day }}
            else last_active
        end as last_page

    from sessions

)

select
    account_id,
    {{ add_seconds(epoch, 'earliest') }} as acted_at_utc,
    -- Not every page is noted, and a cart can change on a page that is already open.
    {{ add_seconds(epoch, 'greatest(earliest, last_page) + ' ~ hour) }} as updated_at_utc

from visits

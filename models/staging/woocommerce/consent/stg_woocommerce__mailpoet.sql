{% set subscribers = plugin_table('mailpoet') %}
{% set columns = columns_of(subscribers) %}

with

memberships as (

    select
        members.subscriber_id,
        members.status,
        lists.type as list_type,
        members.segment_id in (select counted.list_id from {{ ref('stg_woocommerce__lists') }} as counted) as is_counted

    from {{ prefixed_table('woocommerce', 'mailpoet_subscriber_segment', is_optional=true) }} as members
    inner join {{ prefixed_table('woocommerce', 'mailpoet_segments', is_optional=true) }} as lists
        on members.segment_id = lists.id

),

listed as (

    select subscriber_id

    from memberships
    group by subscriber_id
    having
        max(status = 'subscribed' and is_counted and list_type = 'default')
        -- This list holds those who ticked the box at checkout. They cannot leave it, so leaving another counts.
        or (
            max(status = 'subscribed' and is_counted and list_type = 'woocommerce_users')
            and not max(status = 'unsubscribed' and list_type = 'default')
        )

)

select
    shop.id as record_id,
    shop.email,
    shop.first_name,
    shop.last_name,
    {{ as_text('null', 35) }} as language,
    shop.status in ('subscribed', 'inactive') as says_yes,
    -- The status alone is not enough: it stays when someone leaves every list, and an account can have it unasked.
    shop.status = 'subscribed' and shop.deleted_at is null and listed.subscriber_id is not null as has_agreed,
    shop.status = 'unsubscribed' as has_left,
    coalesce({{ optional_time(columns, 'confirmed_at') }}, {{ optional_time(columns, 'created_at') }}) as signed_up_at,
    {{ optional_time(columns, 'last_subscribed_at') }} as consented_at,
    {{ as_timestamp('null') }} as perhaps_renewed_at,
    {{ optional_time(columns, 'updated_at') }} as left_at

from {{ subscribers }} as shop
left join listed on shop.id = listed.subscriber_id

with

listed as (

    -- The same table holds their tags.
    select distinct members.subscriber_id

    from {{ prefixed_table('woocommerce', 'fc_subscriber_pivot', is_optional=true) }} as members
    inner join {{ ref('stg_woocommerce__lists') }} as lists on members.object_id = lists.list_id
    where members.object_type like '%Lists'

)

select
    shop.id as record_id,
    shop.email,
    shop.first_name,
    shop.last_name,
    {{ as_text('null', 35) }} as language,
    shop.status = 'subscribed' as says_yes,
    shop.status = 'subscribed'
    and {{ 'shop.id in (select listed.subscriber_id from listed)' if setting('consent_lists') else 'true' }}
        as has_agreed,
    shop.status in ('unsubscribed', 'complained', 'spammed') as has_left,
    -- Their type is that of an instant, but FluentCRM writes what the site's clock shows.
    {{ timestamp_or_null('shop.created_at') }} as signed_up_at,
    {{ timestamp_or_null('shop.created_at') }} as consented_at,
    {{ timestamp_or_null('shop.updated_at') }} as perhaps_renewed_at,
    -- In many versions an unsubscribe leaves updated_at as it was.
    {{ as_timestamp('null') }} as left_at

from {{ plugin_table('fluentcrm') }} as shop

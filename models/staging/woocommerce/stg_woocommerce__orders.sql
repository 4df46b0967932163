{{ config(materialized='table', meta={'primary_key': ['order_id']}) }}

with

owners as (

    -- Plugins sometimes write a row of meta twice.
    select
        stored_orders.order_id,
        min(owners.customer_id) as customer_id

    from {{ ref('stg_woocommerce__stored_orders') }} as stored_orders
    inner join {{ ref('stg_woocommerce__order_owners') }} as owners on stored_orders.order_id = owners.order_id
    group by stored_orders.order_id

)

select
    stored_orders.order_id,
    stored_orders.refunded_order_id,
    owners.customer_id,
    {{ as_text('stored_orders.status', 32) }} as status,
    stored_orders.order_type = 'shop_subscription' as is_subscription,
    {{ as_text('stored_orders.payment', 4) }} as payment,
    stored_orders.is_automatic,
    {{ in_shop_time(timestamp_or_null('stored_orders.created_at_utc')) }} as created_at,
    totals.currency,
    totals.total,
    case when coalesce(totals.currency, '') in ('', settings.currency) then 1 else totals.rate end as rate

from owners
{{ then_join() }} {{ ref('stg_woocommerce__stored_orders') }} as stored_orders
    on owners.order_id = stored_orders.order_id
left join {{ ref('stg_woocommerce__order_totals') }} as totals on stored_orders.order_id = totals.order_id
cross join {{ ref('stg_woocommerce__settings') }} as settings

{{ config(materialized='table', meta={'primary_key': ['purchase_id']}) }}
-- depends_on: {{ ref('stg_woocommerce__problems') }}

with

subscribed as (

    select distinct
        customer_id,
        item_id

    from {{ ref('stg_woocommerce__order_lines') }}
    where is_running

)

select
    {{ as_integer('order_lines.purchase_id') }} as purchase_id,
    order_lines.order_id,
    order_lines.customer_id,
    order_lines.item_id,
    order_lines.variant_id,
    order_lines.purchased_at,
    order_lines.quantity,
    order_lines.amount,
    order_lines.is_open,
    order_lines.is_automatic,
    subscribed.item_id is not null as is_subscribed,
    order_lines.is_cancelled

from {{ ref('stg_woocommerce__order_lines') }} as order_lines
left join subscribed on order_lines.customer_id = subscribed.customer_id and order_lines.item_id = subscribed.item_id
where not order_lines.is_in_subscription

union all

-- Money alone has no line in the shop. It takes its order's id with a minus sign, which no line has.
select
    -{{ as_integer('order_id') }} as purchase_id,
    order_id,
    customer_id,
    null as item_id,
    null as variant_id,
    refunded_at as purchased_at,
    0 as quantity,
    -amount as amount,
    false as is_open,
    false as is_automatic,
    false as is_subscribed,
    false as is_cancelled

from {{ ref('stg_woocommerce__money_refunds') }}

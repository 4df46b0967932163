{{ config(materialized='table', meta={'primary_key': ['purchase_id']}) }}
-- depends_on: {{ ref('stg_shopify__problems') }}

with

paid as (

    select
        order_id,
        sum(amount) as amount

    from {{ ref('stg_shopify__order_lines') }}
    group by order_id

)

select * from {{ ref('stg_shopify__order_lines') }}

union all

-- The export does not say which lines a refund is for. It may cover tax and shipping too, so it takes off no more
-- than the products came to.
select
    {{ id_text("concat(orders.order_id, '-refund')") }} as purchase_id,
    orders.order_id,
    orders.customer_id,
    {{ id_text('null') }} as item_id,
    {{ id_text('null') }} as variant_id,
    orders.created_at as purchased_at,
    0 as quantity,
    -case when orders.status = 'refunded' then paid.amount else least(paid.amount, orders.refunded_amount) end
        as amount,
    orders.is_open,
    orders.is_automatic,
    orders.is_subscribed,
    orders.is_cancelled

from {{ ref('stg_shopify__orders') }} as orders
inner join paid on orders.order_id = paid.order_id
where paid.amount > 0 and (orders.status = 'refunded' or orders.refunded_amount > 0)

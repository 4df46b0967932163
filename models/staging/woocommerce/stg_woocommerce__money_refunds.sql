{{ config(materialized='table', meta={'primary_key': ['order_id']}) }}

with

refunds as (

    select
        refunds.refunded_order_id as order_id,
        max(refunds.created_at) as refunded_at,
        -sum(refunds.total) as in_all,
        -sum(case
            when not exists (
                select 1 from {{ prefixed_table('woocommerce', 'woocommerce_order_items') }} as items
                where items.order_id = refunds.order_id and items.order_item_type in ('line_item', 'shipping', 'fee')
            ) then refunds.total
            else 0
        end) as without_lines

    from {{ ref('stg_woocommerce__orders') }} as refunds
    where refunds.refunded_order_id is not null
    group by refunds.refunded_order_id

),

refunded_orders as (

    select
        orders.order_id,
        max(orders.customer_id) as customer_id,
        max(coalesce(refunds.refunded_at, orders.created_at)) as refunded_at,
        max(orders.status = 'refunded' or (orders.total > 0 and refunds.in_all >= orders.total)) as is_wholly_refunded,
        max(refunds.without_lines / orders.rate) as without_lines,
        sum(order_lines.amount) as still_paid

    from {{ ref('stg_woocommerce__order_lines') }} as order_lines
    {{ then_join() }} {{ ref('stg_woocommerce__orders') }} as orders on order_lines.order_id = orders.order_id
    left join refunds on orders.order_id = refunds.order_id
    where orders.payment = 'paid' and (orders.status = 'refunded' or refunds.order_id is not null)
    group by orders.order_id

)

-- Such a refund may cover tax and shipping too, so it takes off no more than the products are still worth.
select
    order_id,
    customer_id,
    refunded_at,
    {{ as_decimal('case when is_wholly_refunded then still_paid else least(still_paid, without_lines) end') }} as amount

from refunded_orders
where still_paid > 0 and (is_wholly_refunded or without_lines > 0)

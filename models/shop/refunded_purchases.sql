{{ config(meta={'primary_key': ['purchase_id']}) }}

with

orders_with_refunds as (

    select distinct order_id from {{ ref('counted_purchases') }}
    where amount < 0

),

order_lines as (

    select
        purchases.purchase_id,
        purchases.order_id,
        purchases.customer_id,
        purchases.amount,
        {{ is_sale('purchases') }} as is_sale,
        -- In an exchange, the item that comes back was sold in another order, and pays for this one.
        purchases.quantity < 0 and items.item_id is not null
        and max(purchases.quantity) over (partition by purchases.order_id, purchases.item_id) <= 0 as is_exchanged

    from {{ ref('counted_purchases') }} as purchases
    inner join orders_with_refunds on purchases.order_id = orders_with_refunds.order_id
    left join {{ ref('shop_items') }} as items on purchases.item_id = items.item_id

),

order_totals as (

    select
        *,
        sum(amount) over (partition by order_id, customer_id) as order_amount,
        min(amount) over (partition by order_id, customer_id) as least_amount

    from order_lines
    where not is_exchanged

),

refunds as (

    -- An order's money can be paid back in one line that names no item.
    select
        purchase_id,
        amount as refunded_amount,
        true as was_returned

    from order_totals
    where is_sale and order_amount <= 0 and least_amount < 0

    union all

    select
        purchase_id,
        refunded_amount,
        was_returned

    from {{ ref('item_refunds') }}

)

select
    purchase_id,
    max(refunded_amount) as refunded_amount,
    count(case when was_returned then 1 end) > 0 as was_returned

from refunds
group by purchase_id

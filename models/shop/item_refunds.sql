{{ config(meta={'primary_key': ['purchase_id']}) }}

-- A refund takes back the customer's latest purchase of the item, or the one in the order that it names. So a sale is
-- undone as far as the customer's running total of that item later falls back toward where it stood before the sale.
with

refunded_items as (

    select distinct
        customer_id,
        item_id

    from {{ ref('counted_purchases') }}
    where quantity < 0 or amount < 0

),

item_lines as (

    select
        purchases.purchase_id,
        purchases.customer_id,
        purchases.item_id,
        purchases.order_id,
        purchases.purchased_at,
        purchases.amount,
        {{ is_sale('purchases') }} as is_sale,
        -- A positive quantity beside a negative amount says nothing about what came back.
        case when purchases.amount < 0 then least(purchases.quantity, 0) else purchases.quantity end as units

    from {{ ref('counted_purchases') }} as purchases
    inner join refunded_items
        on purchases.customer_id = refunded_items.customer_id and purchases.item_id = refunded_items.item_id

),

with_orders as (

    select
        *,
        max(case when is_sale and order_id is not null then purchased_at end) over same_order as ordered_at,
        min(case when is_sale and order_id is not null then purchase_id end) over same_order as first_sale_id

    from item_lines
    window same_order as (partition by customer_id, item_id, order_id)

),

placed as (

    -- A refund stands right behind the sale in its order, or else at its own time, behind that moment's sales.
    select
        *,
        coalesce(ordered_at, purchased_at) as counts_at,
        coalesce(first_sale_id, purchase_id) as counts_with,
        not is_sale and first_sale_id is null as stands_alone

    from with_orders

),

totals as (

    select
        *,
        row_number() over running as step,
        sum(units) over running as total_units,
        sum(amount) over running as total_amount

    from placed
    window running as (
        partition by customer_id, item_id
        order by counts_at asc, stands_alone asc, counts_with asc, is_sale desc, purchase_id asc
    )

),

falls as (

    select
        *,
        total_units - min(total_units) over from_here_on as units_back,
        total_amount - min(total_amount) over from_here_on as amount_back

    from totals
    window from_here_on as (partition by customer_id, item_id order by step desc)

)

select
    purchase_id,
    least(amount_back, amount) as refunded_amount,
    units_back >= units or (amount > 0 and amount_back >= amount) as was_returned

from falls
where is_sale and (units_back > 0 or amount_back > 0)

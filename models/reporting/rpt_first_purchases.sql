{{ config(materialized='view') }}

with

firsts as (

    select
        purchases.customer_id,
        purchases.item_id,
        min(purchases.purchased_at) as first_bought_at

    from {{ ref('input_purchases') }} as purchases
    inner join {{ ref('shop_items') }} as items on purchases.item_id = items.item_id
    where
        items.is_available
        and purchases.customer_id is not null
        and {{ is_sale('purchases') }}
        and not purchases.is_cancelled
    group by purchases.customer_id, purchases.item_id

)

select
    *,
    min(first_bought_at) over (partition by customer_id) as customer_since

from firsts

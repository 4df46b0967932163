{{ config(materialized='view') }}

with

firsts as (

    select
        purchases.customer_id,
        items.product_key,
        min(purchases.purchased_at) as first_bought_at,
        max(case when not purchases.is_automatic then purchases.purchased_at end) as last_bought_at

    from {{ ref('counted_purchases') }} as purchases
    inner join {{ ref('shop_items') }} as items on purchases.item_id = items.item_id
    where purchases.customer_id is not null and {{ is_sale('purchases') }}
    group by purchases.customer_id, items.product_key

)

-- Buying one variant counts as buying any of them.
select
    firsts.customer_id,
    items.item_id,
    firsts.first_bought_at,
    firsts.last_bought_at,
    min(firsts.first_bought_at) over (partition by firsts.customer_id) as customer_since

from firsts
inner join {{ ref('shop_items') }} as items on firsts.product_key = items.product_key
where items.is_available

{{ config(meta={'primary_key': ['item_id'], 'indexed_by': [['lead_item_id']]}) }}

with

variants as (

    select *

    from {{ ref('shop_items') }}
    where product_key in (
        select others.product_key from {{ ref('shop_items') }} as others
        where others.item_id <> others.product_key
    )

),

sales as (

    select
        purchases.item_id,
        count(*) as line_count

    from {{ ref('counted_purchases') }} as purchases
    inner join variants on purchases.item_id = variants.item_id
    where {{ is_sale('purchases') }}
    group by purchases.item_id

)

-- The best seller that is in stock stands for its product, and is the one that is offered.
select
    variants.item_id,
    first_value(variants.item_id) over (
        partition by variants.product_key
        order by variants.is_available desc, coalesce(sales.line_count, 0) desc, variants.item_id asc
    ) as lead_item_id

from variants
left join sales on variants.item_id = sales.item_id

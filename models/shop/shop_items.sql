{{ config(meta={'primary_key': ['item_id'], 'indexed_by': [['product_key']]}) }}

with

products as (

    select
        {{ product_of('items') }} as product_id,
        min(item_id) as product_key

    from {{ ref('input_items') }} as items
    where product_id is not null
    group by 1

)

select
    items.item_id,
    items.title,
    coalesce(items.is_available, false) as is_available,
    coalesce(products.product_key, items.item_id) as product_key

from {{ ref('input_items') }} as items
left join products on products.product_id = {{ product_of('items') }}

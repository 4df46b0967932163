{{ config(meta={'primary_key': ['item_id'], 'indexed_by': [['product_key']]}) }}

with

products as (

    select
        {{ product_of('items') }} as product_id,
        min(item_id) as product_key

    from {{ ref('input_items') }} as items
    where product_id is not null
    group by 1

),

judged as (

    select
        items.item_id,
        items.title,
        nullif(trim({{ as_text('items.brand', 255) }}), '') as brand,
        items.added_at,
        coalesce(items.is_available, false) and set_aside.item_id is null as is_available,
        coalesce(products.product_key, items.item_id) as product_key,
        {{ is_item_in('private_items', 'items.item_id') }} as is_private

    from {{ ref('input_items') }} as items
    left join products on products.product_id = {{ product_of('items') }}
    left join {{ ref('items_set_aside') }} as set_aside on items.item_id = set_aside.item_id

)

select
    item_id,
    title,
    brand,
    added_at,
    is_available,
    product_key,
    -- One variant would give away another.
    max(case when is_private then 1 else 0 end) over (partition by product_key) = 1 as is_private

from judged

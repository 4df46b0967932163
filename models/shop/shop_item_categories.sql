{{ config(meta={'primary_key': ['item_id', 'category_number']}) }}

select
    item_categories.item_id,
    categories.category_number

from {{ ref('input_item_categories') }} as item_categories
inner join {{ ref('shop_categories') }} as categories on item_categories.category = categories.category

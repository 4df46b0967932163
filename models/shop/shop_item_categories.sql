{{ config(meta={'primary_key': ['item_id', 'category_number']}) }}

select
    item_categories.item_id,
    categories.category_number

from {{ ref('input_item_categories') }} as item_categories
inner join {{ ref('shop_categories') }} as categories on item_categories.category = categories.category
left join {{ ref('items_set_aside') }} as set_aside on item_categories.item_id = set_aside.item_id
-- A fee or a gift card says nothing about anyone's taste.
where coalesce(set_aside.is_merchandise, true)

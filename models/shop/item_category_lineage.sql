{{ config(enabled=is_platform(), meta={'primary_key': ['item_id', 'category']}) }}

select
    item_id,
    category

from {{ ref('input_item_categories') }}

union distinct

select
    {{ shop_id('item_categories', 'item_id') }} as item_id,
    {{ as_text('trim(names.category)', 255) }} as category

from {{ platform_model('item_categories') }} as shop
inner join {{ ref('stg_platform__category_ancestors') }} as ancestors on shop.category_id = ancestors.category_id
inner join {{ ref('stg_platform__category_names') }} as names on ancestors.ancestor_id = names.category_id
where trim(names.category) <> ''

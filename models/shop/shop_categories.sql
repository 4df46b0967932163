{{ config(meta={'primary_key': ['category_number']}) }}

select
    row_number() over (order by lower(listed.category), listed.category) as category_number,
    listed.category,
    count(*) as item_count,
    2 * count(*) > (select count(*) from {{ ref('shop_items') }}) as is_broad,
    2 * count(case when items.is_private then 1 end) >= count(*) as is_private

from {{ ref('input_item_categories') }} as listed
left join {{ ref('shop_items') }} as items on listed.item_id = items.item_id
left join {{ ref('items_set_aside') }} as set_aside on listed.item_id = set_aside.item_id
where coalesce(set_aside.is_merchandise, true)
group by listed.category

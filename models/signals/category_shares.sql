{{ config(meta={'primary_key': ['category_number', 'is_practice']}) }}

select
    categories.category_number,
    trend.is_practice,
    {{ ratio('sum(trend.buyers)', 'sum(sum(trend.buyers)) over (partition by trend.is_practice)') }} as share

from {{ ref('item_trend') }} as trend
inner join {{ ref('shop_item_categories') }} as categories on trend.item_id = categories.item_id
group by categories.category_number, trend.is_practice

{{ config(meta={'primary_key': ['category_number']}) }}

select
    row_number() over (order by lower(category), category) as category_number,
    category,
    count(*) as item_count

from {{ ref('input_item_categories') }}
group by category

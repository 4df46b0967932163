{{ config(materialized='table', meta={'primary_key': ['category_id', 'ancestor_id']}) }}

{% set deepest_tree = 50 %}

with recursive

upward (category_id, ancestor_id, parent_id, steps) as (

    select
        category_id,
        category_id as ancestor_id,
        parent_id,
        0 as steps

    from {{ platform_model('categories') }}
    where category_id in (select assigned.category_id from {{ platform_model('item_categories') }} as assigned)

    union all

    select
        upward.category_id,
        parents.category_id as ancestor_id,
        parents.parent_id,
        upward.steps + 1 as steps

    from upward
    inner join {{ platform_model('categories') }} as parents on upward.parent_id = parents.category_id
    where upward.steps < {{ deepest_tree }} and parents.category_id <> upward.category_id

)

select
    category_id,
    ancestor_id,
    row_number() over (partition by category_id order by min(steps) desc) as ancestor_level,
    count(*) over (partition by category_id) as category_level

from upward
group by category_id, ancestor_id

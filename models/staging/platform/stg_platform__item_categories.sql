{{ config(materialized='table', meta={'primary_key': ['item_id', 'category']}) }}

with

levels as (

    select distinct ancestor_level from {{ ref('stg_platform__category_ancestors') }}

),

cuts as (

    -- Under a cut at some level, each category counts as its ancestor at that level, or as itself if it stands higher.
    select
        levels.ancestor_level as cut_level,
        ancestors.category_id,
        ancestors.ancestor_id

    from {{ ref('stg_platform__category_ancestors') }} as ancestors
    inner join levels on ancestors.ancestor_level = least(levels.ancestor_level, ancestors.category_level)

),

fitting as (

    select cut_level

    from cuts
    group by cut_level
    having count(distinct ancestor_id) <= {{ most_categories() }}

)

select
    assigned.item_id,
    names.category,
    min(names.category_id) as category_id

from {{ platform_model('item_categories') }} as assigned
inner join cuts on assigned.category_id = cuts.category_id
inner join {{ ref('stg_platform__category_names') }} as names on cuts.ancestor_id = names.category_id
where cuts.cut_level = (select coalesce(max(fitting.cut_level), 1) from fitting)
group by assigned.item_id, names.category

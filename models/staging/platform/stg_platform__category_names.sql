with

names as (

    select
        categories.category_id,
        {{ as_text('categories.name', 120) }} as name,
        {{ as_text('parents.name', 120) }} as parent_name,
        count(*) over (partition by {{ as_text('categories.name', 120) }}) as namesakes

    from {{ platform_model('categories') }} as categories
    left join {{ platform_model('categories') }} as parents on categories.parent_id = parents.category_id

)

select
    category_id,
    -- Tools in the kitchen are not tools in the garden.
    case when namesakes > 1 and parent_name is not null then concat(name, ' (', parent_name, ')') else name end
        as category

from names

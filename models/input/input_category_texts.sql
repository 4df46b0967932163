{{ config(enabled=uses('translations')) }}

with

sole_categories as (

    select
        item_id,
        min(category) as category

    from {{ ref('input_item_categories') }}
    group by item_id
    having count(*) = 1

)

-- Of an item in several categories, nobody can tell which one its text translates.
select
    sole_categories.category,
    texts.language,
    {{ as_text('texts.category', 255) }} as title,
    texts.precedence

from {{ ref('input_item_texts') }} as texts
inner join sole_categories on texts.item_id = sole_categories.item_id
where texts.category is not null

{% if platform_has_texts() %}
    union all

    select distinct
        {{ as_text('trim(names.category)', 255) }} as category,
        {{ language_tag('texts.language') }} as language,
        {{ as_text('trim(texts.name)', 255) }} as title,
        2 as precedence

    from {{ platform_model('category_texts') }} as texts
    inner join {{ ref('stg_platform__item_categories') }} as names on texts.category_id = names.category_id
    where trim(texts.name) <> ''
{% endif %}

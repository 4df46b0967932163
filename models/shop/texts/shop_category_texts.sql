{{ config(enabled=uses('translations'), meta={'primary_key': ['category_number', 'locale']}) }}

with

ranked as (

    select
        categories.category_number,
        languages.locale,
        texts.title,
        row_number() over (
            partition by categories.category_number, languages.locale
            order by min(languages.preference) asc, min(texts.precedence) asc, count(*) desc, texts.title asc
        ) as place

    from {{ ref('input_category_texts') }} as texts
    inner join {{ ref('text_languages') }} as languages on texts.language = languages.language
    inner join {{ ref('shop_categories') }} as categories on texts.category = categories.category
    group by categories.category_number, languages.locale, texts.title

)

select
    category_number,
    locale,
    title

from ranked
where place = 1

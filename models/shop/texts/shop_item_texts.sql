{{ config(enabled=uses('translations'), meta={'primary_key': ['item_id', 'locale']}) }}

with

ranked as (

    select
        texts.item_id,
        languages.locale,
        texts.title,
        {{ as_text('texts.description', 4000) }} as description,
        texts.url,
        row_number() over (
            partition by texts.item_id, languages.locale
            order by languages.preference, texts.precedence, texts.language, {{ as_text('texts.title', 255) }}
        ) as place

    from {{ ref('input_item_texts') }} as texts
    inner join {{ ref('text_languages') }} as languages on texts.language = languages.language
    where texts.item_id is not null and coalesce(texts.title, texts.description, texts.url) is not null

)

select
    item_id,
    locale,
    title,
    description,
    url

from ranked
where place = 1

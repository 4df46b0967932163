{{ config(meta={'indexed_by': [['language', 'phrase']]}) }}

with

given as (

    select
        {{ language_tag('language') }} as language,
        {{ as_text('trim(phrase)', 64) }} as phrase,
        {{ as_text('text', 1000) }} as text

    from {{ ref('phrases') }}
    where trim(text) <> ''

)

select * from given

union all

-- Few shops need the words beside a price, so a language that lacks them takes the English.
select distinct
    spoken.language,
    english.phrase,
    english.text

from given as spoken
inner join given as english on english.language = 'en' and {{ matches('english.phrase', '^price_') }}
left join given as own on spoken.language = own.language and english.phrase = own.phrase
where own.phrase is null

{{ config(meta={'indexed_by': [['language', 'phrase']]}) }}

{% set kinds = ['cart', 'back_in_stock', 'price_drop', 'follow_up', 'new_arrivals'] %}

with

given as (

    select
        {{ language_tag('language') }} as language,
        {{ as_text('trim(phrase)', 64) }} as phrase,
        {{ as_text('text', 1000) }} as text

    from {{ ref('phrases') }}
    where
        trim(text) <> ''
        -- A language that the shop has added needs these only once their kind is on.
        {% for kind in kinds if kind not in kinds_in_use() %}
            and not {{ matches('phrase', '^(reason_' ~ kind ~ '$|' ~ kind ~ '_)') }}
        {% endfor %}

)

select * from given

union all

-- Few shops need the words beside a price or a code, or on a button, so a language that lacks them takes the English.
select distinct
    spoken.language,
    english.phrase,
    english.text

from given as spoken
inner join given as english
    on english.language = 'en' and {{ matches('english.phrase', '^(price_(from|per|every)|coupon|button$)') }}
left join given as own on spoken.language = own.language and english.phrase = own.phrase
where own.phrase is null

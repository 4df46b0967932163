{{ config(meta={'indexed_by': [['language', 'phrase']]}) }}

{% set kinds = ['cart', 'back_in_stock', 'price_drop', 'follow_up', 'new_arrivals'] %}
{% set stand_ins = {
    'reason_lookalike': 'reason_similar',
    'reason_brand': 'reason_category_3',
    'reason_peers': 'reason_category_3',
    'reason_words': 'reason_category_3',
    'reason_returning': 'reason_other_2',
    'reason_new': 'reason_other',
} %}

with

given as (

    select distinct
        {{ language_tag('language') }} as language,
        {{ as_text('trim(phrase)', 64) }} as phrase,
        {{ as_text('text', 1000) }} as text

    from {{ ref('phrases') }}
    where
        trim(text) <> ''
        -- A language that the shop has added needs these only once their kind is on.
        {% set off = kinds | reject('in', kinds_in_use()) | join('|') %}
        {% if off %}
            and not {{ matches('phrase', '^(reason_(' ~ off ~ ')$|(' ~ off ~ ')_)') }}
        {% endif %}

),

spoken as (

    select distinct language from given

),

english as (

    select distinct
        phrase,
        text

    from given
    where language = 'en' and {{ matches('phrase', '^(price_(from|per|every)|coupon|button$)') }}

),

stand_ins as (

    {% for phrase, stand_in in stand_ins.items() %}
        {{ 'union all' if not loop.first }}
        select
            {{ text_or_null(phrase, 64) }} as phrase,
            {{ text_or_null(stand_in, 64) }} as stand_in
    {% endfor %}

)

select * from given

union all

-- Few shops need the words beside a price or a code, or on a button, so a language that lacks them takes the English.
select
    spoken.language,
    english.phrase,
    english.text

from spoken
cross join english
left join given as own on spoken.language = own.language and english.phrase = own.phrase
where own.phrase is null

union all

-- Where a language lacks one of these reasons, another of its own is as true.
select
    plainer.language,
    stand_ins.phrase,
    plainer.text

from given as plainer
inner join stand_ins on plainer.phrase = stand_ins.stand_in
left join given as own on plainer.language = own.language and stand_ins.phrase = own.phrase
where own.phrase is null

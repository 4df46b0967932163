-- The sender names any other phrase that a template asks for and no language has.
{% set placeholders_by_reason = {
    'reason_similar': 'title|category',
    'reason_similar_elsewhere': 'title|category',
    'reason_favorite': 'category',
    'reason_popular_elsewhere': 'category',
    'reason_popular': '',
    'reason_promoted': '',
} %}

with

phrases as (

    select * from {{ ref('shop_phrases') }}

),

wanted as (

    select phrase from phrases
    {% for reason in placeholders_by_reason %}
        union
        select '{{ reason }}' as phrase
    {% endfor %}

)

select concat('seeds/phrases.csv lacks the phrase ', wanted.phrase, ' in ', languages.language, '.') as problem

from {{ ref('shop_languages') }} as languages
cross join wanted
left join phrases on languages.language = phrases.language and wanted.phrase = phrases.phrase
where phrases.phrase is null

union all

select concat('The phrase ', phrase, ' in ', language, ' has an unknown word in braces.') as problem

from phrases
where
    false
    {% for reason, known in placeholders_by_reason.items() %}
        or (phrase = '{{ reason }}' and {{ matches(remove_matches('text', '[{](' ~ (known or ' ') ~ ')[}]'), '[{]') }})
    {% endfor %}

union all

select
    concat(
        'seeds/phrases.csv has no rows for the language of the shop, ', max(shop_locale),
        '. Add them, or set the var language to one that it has.'
    ) as problem

from {{ ref('shop_languages') }}
having count(case when is_the_shops then 1 end) = 0

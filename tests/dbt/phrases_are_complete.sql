{# The words that may stand in braces, with the phrases that the built-in models and templates fill them into. #}
{% set phrases_by_placeholders = {
    'title|category': 'reason_similar reason_similar_2 reason_similar_3 reason_lookalike',
    'brand': 'reason_brand',
    'category': 'reason_favorite reason_favorite_2 reason_favorite_3 reason_elsewhere reason_elsewhere_2
        reason_elsewhere_3',
    'none': 'reason_trending reason_trending_2 reason_trending_3 reason_popular reason_popular_2 reason_popular_3
        reason_category reason_category_2 reason_category_3 reason_other reason_other_2 reason_other_3 reason_promoted
        reason_reorder reason_reorder_2 reason_reorder_3 reason_again reason_again_2 reason_again_3 reason_peers reason_new
        reason_words reason_returning',
    'shop|title|count': 'subject_one subject_several',
    'shop|name': 'greeting greeting_without_name',
    'shop|price': 'regular_price',
    'price': 'price_from',
    'count': 'price_per_day price_per_week price_per_month price_per_year
        price_every_days price_every_weeks price_every_months price_every_years',
    'shop': 'subject heading after_greeting introduction view_item visit_shop why_this_mail unsubscribe',
    'shop|address|days|date': 'pause undo write_to_us confirm_heading confirm_text done_heading done_text
        already_heading already_text paused_heading paused_text undone_heading undone_text rehearsal_heading
        rehearsal_text unknown_heading unknown_text unavailable_heading unavailable_text',
} %}
{% set of_kinds = ['button', 'coupon', 'coupon_last_day'] %}
{% for kind in ['reorder', 'winback', 'welcome']
    + ['cart', 'back_in_stock', 'price_drop', 'follow_up', 'new_arrivals'] | select('in', kinds_in_use()) | list %}
    {% for name in ['subject', 'heading', 'after_greeting', 'introduction'] %}
        {% do of_kinds.append(kind ~ '_' ~ name) %}
    {% endfor %}
{% endfor %}
{% do phrases_by_placeholders.update({
    (words_in_braces() + (further_offer_columns() | list if uses('kinds') else [])) | join('|'): of_kinds | join(' '),
}) %}

with

phrases as (

    select * from {{ ref('shop_phrases') }}

),

wanted as (

    {% for name in (phrases_by_placeholders.values() | join(' ')).split() %}
        {{ 'union all' if not loop.first }}
        select '{{ name }}' as phrase
    {% endfor %}

)

select concat('seeds/phrases.csv lacks the phrase ', wanted.phrase, ' (', languages.language, ').') as problem

from {{ ref('shop_languages') }} as languages
cross join wanted
left join phrases on languages.language = phrases.language and wanted.phrase = phrases.phrase
where phrases.phrase is null

union all

{% for known, names in phrases_by_placeholders.items() %}
    select
        concat(
            'The phrase ', phrase, ' (', language, ') has an unknown word in braces: ', text,
            ' It may have: {{ known | replace("|", ", ") }}.'
        ) as problem

    from phrases
    where
        {{ matches(remove_matches('text', '[{](' ~ known ~ ')[}]'), '[{]') }}
        and {{ matches('phrase', '^(' ~ names.split() | join('|') ~ ')$') }}

    union all

{% endfor %}
select
    concat(
        'seeds/phrases.csv has no rows for the language of the shop, ', max(shop_locale),
        '. Add them, or set the var language to one that it has.'
    ) as problem

from {{ ref('shop_languages') }}
having count(case when is_the_shops then 1 end) = 0

{{ config(meta={
    'primary_key': ['customer_id', 'item_id'],
    'batched_by': 'mail_audience.customer_id',
    'is_sorted': true,
}) }}

{# The higher these are, the more surely the best are drawn, and the less variety is left. #}
{% set sharpness, fallback_sharpness = 25, 10 %}
{# Of the items that come back, each weighs this much of the one that has waited next longest. #}
{% set next_in_turn = 0.7 %}
{% set is_translated = uses('translations') %}
{% set title = 'coalesce(translated.title, named.title)' if is_translated else 'named.title' %}
{% set unranked = ref('unranked_picks') if setting('allow_repurchase') %}

with

readers as (

    select
        audience.customer_id,
        case
            when audience.may_name_favorite
                then coalesce({{ 'translated.title' if is_translated else 'null' }}, audience.favorite_category)
        end as favorite_category,
        spoken.language,
        spoken.text_locale,
        best.best_personal_score,
        best.best_fallback_score

    from {{ ref('mail_audience') }} as audience
    inner join {{ ref('customer_languages') }} as spoken on audience.customer_id = spoken.customer_id
    left join {{ ref('best_scores') }} as best on audience.customer_id = best.customer_id
    {% if is_translated %}
        left join {{ ref('shop_category_texts') }} as translated
            on audience.favorite_category_number = translated.category_number and spoken.text_locale = translated.locale
    {% endif %}

)

-- A push draws from a later tier only when the earlier ones have run out.
select
    readers.customer_id,
    picks.item_id,
    {{ id_text('null') }} as variant_id,
    2 as tier,
    -- Bounded, as a weight that rounds to 0 would never be drawn.
    exp(greatest({{ sharpness }} * (picks.score - readers.best_personal_score), -600)) as weight,
    picks.is_favorite,
    picks.reason_kind,
    {{ filled_in(
        'wordings.text', category='readers.favorite_category', title=title, brand='named.brand'
    ) }} as reason,
    case
        when picks.reason_kind = 'brand' then named.brand
        when picks.reason_kind = 'favorite' then readers.favorite_category
        else {{ title }}
    end as reason_names

from readers
inner join {{ ref('personal_picks') }} as picks on readers.customer_id = picks.customer_id
left join {{ ref('shop_items') }} as named
    on named.item_id = case when picks.reason_kind = 'brand' then picks.item_id else picks.bought_item_id end
{% if is_translated %}
    left join {{ ref('shop_item_texts') }} as translated
        on picks.bought_item_id = translated.item_id and readers.text_locale = translated.locale
{% endif %}
left join {{ ref('shop_phrases') }} as wordings
    on {{ is_phrase_of_reason('wordings', 'readers.language', 'picks.reason_kind') }}
{% if unranked %}
    left join {{ unranked }} as unranked
        on picks.customer_id = unranked.customer_id and picks.item_id = unranked.item_id and unranked.tier > 0
    where unranked.item_id is null
{% endif %}

union all

select
    readers.customer_id,
    picks.item_id,
    null as variant_id,
    3 as tier,
    power(picks.score / readers.best_fallback_score, {{ fallback_sharpness }}) as weight,
    picks.is_favorite,
    picks.reason_kind,
    {{ filled_in('wordings.text', category='readers.favorite_category') }} as reason,
    readers.favorite_category as reason_names

from readers
inner join {{ ref('fallback_picks') }} as picks on readers.customer_id = picks.customer_id
left join {{ ref('shop_phrases') }} as wordings
    on {{ is_phrase_of_reason('wordings', 'readers.language', 'picks.reason_kind') }}
{% if unranked %}
    left join {{ unranked }} as unranked
        on picks.customer_id = unranked.customer_id and picks.item_id = unranked.item_id and unranked.tier > 0
    where unranked.item_id is null
{% endif %}

{% if unranked %}
    union all

    select
        customer_id,
        item_id,
        variant_id,
        tier,
        weight,
        is_favorite,
        reason_kind,
        reason,
        null as reason_names

    from {{ unranked }}
    where tier > 0
{% endif %}

{% if uses('returning') %}
    union all

    select
        readers.customer_id,
        picks.item_id,
        null as variant_id,
        5 as tier,
        power({{ as_double(next_in_turn) }}, picks.place - 1) as weight,
        false as is_favorite,
        picks.reason_kind,
        wordings.text as reason,
        null as reason_names

    from readers
    inner join {{ ref('returning_picks') }} as picks on readers.customer_id = picks.customer_id
    left join {{ ref('shop_phrases') }} as wordings
        on {{ is_phrase_of_reason('wordings', 'readers.language', 'picks.reason_kind') }}
    where picks.returns_on <= {{ today() }} and picks.place <= {{ shortlist_length() }}
{% endif %}

{{ config(meta={
    'primary_key': ['customer_id', 'item_id'],
    'batched_by': 'mail_audience.customer_id',
    'is_sorted': true,
}) }}

{# The higher these are, the more surely the best are drawn, and the less variety is left. #}
{% set sharpness, fallback_sharpness = 25, 10 %}
{% set unranked = ref('unranked_picks') if setting('allow_repurchase') %}

with

readers as (

    select
        audience.customer_id,
        case when audience.may_name_favorite then audience.favorite_category end as favorite_category,
        spoken.language,
        best.best_personal_score,
        best.best_fallback_score

    from {{ ref('mail_audience') }} as audience
    inner join {{ ref('customer_languages') }} as spoken on audience.customer_id = spoken.customer_id
    left join {{ ref('best_scores') }} as best on audience.customer_id = best.customer_id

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
    {{ filled_in('wordings.text', category='readers.favorite_category', title='bought.title') }} as reason

from readers
inner join {{ ref('personal_picks') }} as picks on readers.customer_id = picks.customer_id
left join {{ ref('shop_items') }} as bought on picks.bought_item_id = bought.item_id
left join {{ ref('reason_wordings') }} as wordings on {{ is_wording_of('picks', 'readers') }}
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
    {{ filled_in('wordings.text', category='readers.favorite_category') }} as reason

from readers
inner join {{ ref('fallback_picks') }} as picks on readers.customer_id = picks.customer_id
left join {{ ref('reason_wordings') }} as wordings on {{ is_wording_of('picks', 'readers') }}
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
        reason

    from {{ unranked }}
    where tier > 0
{% endif %}

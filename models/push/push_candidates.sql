{{ config(meta={
    'primary_key': ['customer_id', 'item_id'],
    'batched_by': 'mail_audience.customer_id',
    'is_sorted': true,
}) }}

{# The higher these are, the more surely the best are drawn, and the less variety is left. #}
{% set sharpness, other_sharpness = 25, 10 %}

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
    picks.variant_id,
    picks.tier,
    greatest(power(picks.share_of_best, {{ other_sharpness }}), 1e-300) as weight,
    picks.is_favorite,
    picks.reason_kind,
    coalesce(wordings.text, plain.text) as reason

from readers
inner join {{ ref('unranked_picks') }} as picks on readers.customer_id = picks.customer_id
{% for alias, reason_kind in [('wordings', 'picks.reason_kind'), ('plain', "'other'")] %}
    left join {{ ref('reason_wordings') }} as {{ alias }}
        on
            readers.language = {{ alias }}.language
            and {{ alias }}.reason_kind = {{ reason_kind }}
            and {{ alias }}.turn = 1 + mod(picks.place - 1, 3)
{% endfor %}

union all

select
    readers.customer_id,
    picks.item_id,
    null as variant_id,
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
left join {{ ref('unranked_picks') }} as unranked
    on picks.customer_id = unranked.customer_id and picks.item_id = unranked.item_id
where unranked.item_id is null

union all

select
    readers.customer_id,
    picks.item_id,
    null as variant_id,
    3 as tier,
    power(picks.score / readers.best_fallback_score, {{ other_sharpness }}) as weight,
    picks.is_favorite,
    picks.reason_kind,
    {{ filled_in('wordings.text', category='readers.favorite_category') }} as reason

from readers
inner join {{ ref('fallback_picks') }} as picks on readers.customer_id = picks.customer_id
left join {{ ref('reason_wordings') }} as wordings on {{ is_wording_of('picks', 'readers') }}
left join {{ ref('unranked_picks') }} as unranked
    on picks.customer_id = unranked.customer_id and picks.item_id = unranked.item_id
where unranked.item_id is null

union all

-- Listed so that all that can be mailed stands here. Weight 0 is never drawn: a push takes these from push_promotions.
select
    promotions.customer_id,
    promotions.item_id,
    null as variant_id,
    5 as tier,
    0e0 as weight,
    promotions.is_favorite,
    promotions.reason_kind,
    promotions.reason

from {{ ref('push_promotions') }} as promotions
left join {{ ref('personal_picks') }} as personal
    on promotions.customer_id = personal.customer_id and promotions.item_id = personal.item_id
left join {{ ref('fallback_picks') }} as fallback
    on promotions.customer_id = fallback.customer_id and promotions.item_id = fallback.item_id
left join {{ ref('unranked_picks') }} as unranked
    on promotions.customer_id = unranked.customer_id and promotions.item_id = unranked.item_id
where promotions.environment = 'prod' and coalesce(personal.item_id, fallback.item_id, unranked.item_id) is null

{{ config(enabled=uses('unranked_picks'), meta={
    'primary_key': ['customer_id', 'item_id', 'reason_kind', 'occasion'],
}) }}

{# The higher this is, the more surely the best are drawn. #}
{% set sharpness = 10 %}

with

offered as (

    {% if uses('kinds') %}
        select
            offers.customer_id,
            offers.item_id,
            offers.variant_id,
            offers.max_price,
            offers.occasion,
            0 as tier,
            offers.kind as reason_kind,
            offers.score

        from {{ ref('kind_offers') }} as offers
        inner join {{ ref('customer_kinds') }} as kinds
            on offers.customer_id = kinds.customer_id and offers.kind = kinds.kind and offers.occasion = kinds.occasion
        where offers.item_id is not null
    {% endif %}

    {% if setting('allow_repurchase') %}
        {{ 'union all' if uses('kinds') }}

        select
            customer_id,
            item_id,
            {{ id_text('null') }} as variant_id,
            {{ as_decimal('null') }} as max_price,
            {{ text_or_null('', 128) }} as occasion,
            tier,
            {{ text_or_null('again', 32) }} as reason_kind,
            score

        from {{ ref('items_to_buy_again') }}
    {% endif %}

),

once as (

    select
        customer_id,
        item_id,
        variant_id,
        max_price,
        occasion,
        tier,
        reason_kind,
        greatest(coalesce(score, 0), 1e-12) as score,
        row_number() over (
            partition by customer_id, item_id, reason_kind, occasion order by tier asc, score desc, variant_id asc
        ) as nth_offer

    from offered

),

ranked as (

    select
        *,
        score / max(score) over (partition by customer_id, reason_kind, occasion, tier) as share_of_best,
        row_number() over (
            partition by customer_id, reason_kind, occasion, tier
            order by {{ rounded_for_sorting('score') }} desc, item_id asc
        ) as place

    from once
    where nth_offer = 1

)

select
    ranked.customer_id,
    ranked.item_id,
    ranked.occasion,
    coalesce(ranked.variant_id, own.variant_id) as variant_id,
    ranked.max_price,
    ranked.tier,
    greatest(power(ranked.share_of_best, {{ sharpness }}), 1e-300) as weight,
    in_favorite.item_id is not null and ranked.tier < 4 as is_favorite,
    ranked.reason_kind,
    coalesce(wordings.text, plain.text) as reason

from ranked
inner join {{ ref('mail_audience') }} as audience on ranked.customer_id = audience.customer_id
inner join {{ ref('customer_languages') }} as spoken on ranked.customer_id = spoken.customer_id
left join {{ ref('bought_variants') }} as own
    on ranked.customer_id = own.customer_id and ranked.item_id = own.lead_item_id and not own.is_sold_out
left join {{ ref('shop_item_categories') }} as in_favorite
    on ranked.item_id = in_favorite.item_id and audience.favorite_category_number = in_favorite.category_number
left join {{ ref('shop_phrases') }} as wordings
    on {{ is_phrase_of_reason('wordings', 'spoken.language', 'ranked.reason_kind') }}
left join {{ ref('shop_phrases') }} as plain on spoken.language = plain.language and plain.phrase = 'reason_other'
where ranked.place <= {{ shortlist_length() }}

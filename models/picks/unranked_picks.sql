{{ config(meta={'primary_key': ['customer_id', 'item_id']}) }}

with

offered as (

    select
        offers.customer_id,
        offers.item_id,
        0 as tier,
        offers.kind as reason_kind,
        offers.score

    from {{ ref('kind_offers') }} as offers
    inner join {{ ref('customer_kinds') }} as chosen
        on offers.customer_id = chosen.customer_id and offers.kind = chosen.kind
    where offers.item_id is not null

    union all

    select
        repeats.customer_id,
        repeats.item_id,
        1 as tier,
        {{ text_or_null('again', 32) }} as reason_kind,
        repeats.score

    from {{ ref('repeat_purchases') }} as repeats
    inner join {{ ref('mail_audience') }} as audience on repeats.customer_id = audience.customer_id
    where
        {{ setting('allow_repurchase') }}
        and {{ is_new_to_customer('repeats.customer_id', 'repeats.lead_item_id', allow_repurchase=true) }}

    union all

    -- What nobody buys again is a last resort, for a customer who has had all else.
    select
        timeline.customer_id,
        coalesce(own.item_id, timeline.item_id) as item_id,
        4 as tier,
        {{ text_or_null('again', 32) }} as reason_kind,
        1e0 as score

    from {{ ref('customer_timeline') }} as timeline
    inner join {{ ref('mail_audience') }} as audience on timeline.customer_id = audience.customer_id
    left join {{ ref('bought_variants') }} as own
        on timeline.customer_id = own.customer_id and timeline.item_id = own.lead_item_id
    inner join {{ ref('shop_items') }} as items on coalesce(own.item_id, timeline.item_id) = items.item_id
    where
        {{ setting('allow_repurchase') }}
        and not timeline.is_practice
        and items.is_available
        and not coalesce(own.is_sold_out, false)
        and {{ is_new_to_customer('timeline.customer_id', 'timeline.item_id', allow_repurchase=true) }}

),

once as (

    select
        customer_id,
        item_id,
        tier,
        reason_kind,
        greatest(coalesce(score, 0), 1e-12) as score,
        row_number() over (partition by customer_id, item_id order by tier asc, score desc) as nth_offer

    from offered

),

ranked as (

    select
        *,
        score / max(score) over (partition by customer_id, tier) as share_of_best,
        row_number() over (
            partition by customer_id, tier order by {{ rounded_for_sorting('score') }} desc, item_id asc
        ) as place

    from once
    where nth_offer = 1

)

select
    ranked.customer_id,
    ranked.item_id,
    own.variant_id,
    ranked.tier,
    ranked.share_of_best,
    in_favorite.item_id is not null and ranked.tier < 4 as is_favorite,
    ranked.reason_kind,
    ranked.place

from ranked
inner join {{ ref('mail_audience') }} as audience on ranked.customer_id = audience.customer_id
left join {{ ref('bought_variants') }} as own
    on ranked.customer_id = own.customer_id and ranked.item_id = own.lead_item_id and not own.is_sold_out
left join {{ ref('shop_item_categories') }} as in_favorite
    on ranked.item_id = in_favorite.item_id and audience.favorite_category_number = in_favorite.category_number
where ranked.place <= {{ shortlist_length() }}

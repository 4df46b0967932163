{{ config(meta={'primary_key': ['customer_id', 'item_id']}) }}

{% set sharpness = 10 %}

with

picks as (

    select
        personal.customer_id,
        personal.item_id,
        personal.score,
        personal.is_favorite,
        personal.liked_item_id

    from {{ ref('personal_picks') }} as personal

    union all

    select
        customer_id,
        item_id,
        score,
        is_favorite,
        null as liked_item_id

    from {{ ref('shelf_picks') }}

),

best_scores as (

    select
        customer_id,
        max(score) as score

    from picks
    group by customer_id

),

ordinary as (

    select
        picks.customer_id,
        picks.item_id,
        -- The higher the power, the more surely the best are drawn, and the less variety is left.
        power(picks.score / best_scores.score, {{ sharpness }}) as weight,
        picks.is_favorite,
        case
            when not picks.is_favorite and audience.favorite_category is not null then 'elsewhere'
            when liked.title is not null then 'similar'
            when picks.is_favorite then 'favorite'
            else 'popular'
        end as reason_kind,
        case
            when liked.title is not null and (picks.is_favorite or audience.favorite_category is null)
                then concat('Because you liked ', liked.title)
            when liked.title is not null
                then concat('Because you liked ', liked.title, ', beyond your usual ', audience.favorite_category)
            when picks.is_favorite then concat('From ', audience.favorite_category, ', your favorite category')
            when audience.favorite_category is not null
                then concat('Popular beyond your usual ', audience.favorite_category)
            else 'Popular with our customers'
        end as reason

    from picks
    inner join best_scores on picks.customer_id = best_scores.customer_id
    inner join {{ ref('push_audience') }} as audience on picks.customer_id = audience.customer_id
    left join {{ ref('shop_items') }} as liked on picks.liked_item_id = liked.item_id

)

select * from ordinary

union all

-- Weight 0 is never sampled: a promotion goes out only while its quota needs it.
select
    promotions.customer_id,
    promotions.item_id,
    0e0 as weight,
    promotions.is_favorite,
    promotions.reason_kind,
    promotions.reason

from {{ ref('push_promotions') }} as promotions
left join {{ ref('personal_picks') }} as personal
    on promotions.customer_id = personal.customer_id and promotions.item_id = personal.item_id
left join {{ ref('shelf_picks') }} as shelved
    on promotions.customer_id = shelved.customer_id and promotions.item_id = shelved.item_id
where promotions.environment = 'prod' and personal.item_id is null and shelved.item_id is null

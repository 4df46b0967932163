{{ config(meta={'primary_key': ['customer_id', 'item_id'], 'batched_by': 'push_audience.customer_id'}) }}

with

eligible as (

    select
        affinities.customer_id,
        affinities.item_id,
        affinities.score,
        affinities.strongest_taste_number,
        in_favorite.item_id is not null as is_favorite

    from {{ ref('customer_affinities') }} as affinities
    inner join {{ ref('push_audience') }} as audience on affinities.customer_id = audience.customer_id
    left join {{ ref('shop_item_categories') }} as in_favorite
        on affinities.item_id = in_favorite.item_id and audience.favorite_category_number = in_favorite.category_number
    where
        {{ setting('ranking') == 'affinity' }}
        and {{ is_new_to_customer('affinities.customer_id', 'affinities.item_id') }}

),

ranked as (

    -- One shortlist inside the favorite category and one outside: the sender's favorite_picks divides the slots.
    select
        *,
        row_number() over (
            partition by customer_id, is_favorite order by {{ steady('score') }} desc, item_id asc
        ) as place

    from eligible

)

select
    ranked.customer_id,
    ranked.item_id,
    ranked.score,
    ranked.is_favorite,
    tastes.item_id as liked_item_id

from ranked
{{ then_join() }} {{ ref('customer_tastes') }} as tastes
    on ranked.customer_id = tastes.customer_id and ranked.strongest_taste_number = tastes.taste_number
where ranked.place <= {{ shortlist_length() }}

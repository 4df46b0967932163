{{ config(meta={'primary_key': ['customer_id', 'item_id'], 'batched_by': 'mail_audience.customer_id'}) }}

with

eligible as (

    select
        affinities.customer_id,
        affinities.item_id,
        affinities.score,
        in_favorite.item_id is not null as is_favorite

    from {{ ref('customer_affinities') }} as affinities
    inner join {{ ref('mail_audience') }} as audience on affinities.customer_id = audience.customer_id
    left join {{ ref('shop_item_categories') }} as in_favorite
        on affinities.item_id = in_favorite.item_id and audience.favorite_category_number = in_favorite.category_number
    where
        {{ setting('ranking') == 'affinity' }}
        and {{ is_new_to_customer('affinities.customer_id', 'affinities.item_id') }}

),

ranked as (

    -- One shortlist inside the favorite category and one outside: favorite_picks divides the slots.
    select
        *,
        row_number() over (
            partition by customer_id, is_favorite order by {{ rounded_for_sorting('score') }} desc, item_id asc
        ) as place

    from eligible

),

voters as (

    select
        ranked.customer_id,
        ranked.item_id,
        ranked.score,
        ranked.is_favorite,
        votes.voting_item_id,
        row_number() over (
            partition by ranked.customer_id, ranked.item_id
            order by {{ rounded_for_sorting('votes.vote') }} desc, votes.recency_rank asc
        ) as strength_rank

    from ranked
    {{ then_join() }} {{ ref('affinity_votes') }} as votes
        on ranked.customer_id = votes.customer_id and ranked.item_id = votes.item_id
    where ranked.place <= {{ shortlist_length() }}

)

select
    customer_id,
    item_id,
    score,
    is_favorite,
    voting_item_id as liked_item_id

from voters
where strength_rank = 1

{{ config(enabled=uses('campaigns'), materialized='table', meta={
    'primary_key': ['customer_id', 'kind', 'item_id'],
    'batched_by': 'campaign_customers.customer_id',
}) }}

-- depends_on: {{ ref('campaign_customers') }}

with

candidates as (

    select
        customer_id,
        kind,
        item_id,
        sum(closeness) as closeness,
        max(liking) as liking

    from {{ ref('campaign_candidates') }}
    group by customer_id, kind, item_id

),

judged as (

    select
        candidates.*,
        items.popularity_rank,
        ranked.score,
        {{ 'false' if setting('allow_repurchase') else 'bought.item_id is not null' }} as is_owned

    from candidates
    {{ then_join() }} {{ ref('campaign_items') }} as items
        on candidates.kind = items.kind and candidates.item_id = items.item_id
    left join {{ ref('scored_picks') }} as ranked
        on candidates.customer_id = ranked.customer_id and items.lead_item_id = ranked.item_id
    left join {{ ref('customer_items') }} as bought
        on candidates.customer_id = bought.customer_id and items.lead_item_id = bought.item_id
    where items.is_available and not coalesce(bought.was_returned, false)

),

placed as (

    -- The ordinary ranking goes first, as far as its shortlist reaches into the campaign.
    select
        *,
        count(case when not is_owned then 1 end) over (partition by customer_id, kind) as new_to_them,
        row_number() over (
            partition by customer_id, kind
            order by
                is_owned asc,
                coalesce(score, -1e9) desc,
                {{ rounded_score('closeness') }} desc,
                {{ rounded_score('liking') }} desc,
                popularity_rank asc
        ) as place

    from judged

)

-- Whoever has all of them is still told. The second half is in reserve, for what sells out.
select
    customer_id,
    kind,
    item_id,
    place

from placed
where place <= {{ 2 * setting('picks') }} and (not is_owned or new_to_them = 0)

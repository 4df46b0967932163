{{ config(meta={
    'primary_key': ['item_id', 'neighbor_id', 'item_number'],
    'batched_by': 'item_trend.item_number',
    'batch_share': 0.1,
}) }}

{% set buyers_per_item, steps_around, neighbors_per_item = 100, 30, 30 %}

with

buyers as (

    select
        customer_id,
        item_number,
        last_bought_at,
        steps_back,
        row_number() over (partition by item_number order by last_bought_at desc, customer_id asc) as buyer_number

    from {{ ref('customer_timeline') }}

),

pairs as (

    -- What was bought close by counts most. What was bought before the item counts a quarter.
    select
        buyers.item_number,
        others.item_number as neighbor_number,
        sum(
            case when others.last_bought_at < buyers.last_bought_at then 0.25e0 else 1e0 end
            / sqrt(abs(buyers.steps_back - others.steps_back))
        ) as bought_together

    from buyers
    {{ then_join() }} {{ ref('customer_timeline') }} as others
        on
            buyers.customer_id = others.customer_id
            and buyers.steps_back <> others.steps_back
            and others.steps_back
            between buyers.steps_back - {{ steps_around }} and buyers.steps_back + {{ steps_around }}
    where buyers.buyer_number <= {{ buyers_per_item }}
    group by buyers.item_number, others.item_number

),

scored as (

    -- A neighbor gains by finding new buyers now, not by having had many.
    select
        pairs.item_number,
        pairs.neighbor_number,
        pairs.bought_together / sqrt(least(item.buyers, {{ buyers_per_item }}))
        * power(neighbor.new_buyers / neighbor.buyers, 0.6e0) as affinity

    from pairs
    inner join {{ ref('item_trend') }} as item on pairs.item_number = item.item_number
    inner join {{ ref('item_trend') }} as neighbor on pairs.neighbor_number = neighbor.item_number

),

ranked as (

    select
        *,
        row_number() over (
            partition by item_number order by {{ steady('affinity') }} desc, neighbor_number asc
        ) as closeness

    from scored

)

select
    item.item_id,
    neighbor.item_id as neighbor_id,
    ranked.affinity,
    ranked.closeness,
    ranked.item_number

from ranked
{{ then_join() }} {{ ref('item_trend') }} as item on ranked.item_number = item.item_number
inner join {{ ref('item_trend') }} as neighbor on ranked.neighbor_number = neighbor.item_number
where ranked.closeness <= {{ neighbors_per_item }}

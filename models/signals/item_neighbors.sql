{{ config(meta={
    'primary_key': ['item_number', 'closeness'],
    'batched_by': 'item_trend.item_number',
    'batch_share': 0.1,
}) }}

{# Bounds on the work: an item's latest buyers, how far to look along their timelines, and the neighbors to keep. #}
{% set buyers_per_item, steps_around, neighbors_per_item = 100, 30, 30 %}
{# What was bought before an item counts this much, against 1 for what was bought with or after it. #}
{% set earlier_weight = 0.25 %}
{# How fast a purchase counts less with each step from the item. At 0 all count alike. #}
{% set distance_power = 0.35 %}
{# How strongly finding new buyers now helps an item to be among those that are kept. At 0 it does not help. #}
{% set trend_power = 0.6 %}

with

buyers as (

    select
        customer_id,
        is_practice,
        item_number,
        last_bought_at,
        steps_back,
        row_number() over (partition by item_number order by last_bought_at desc, customer_id asc) as buyer_number

    from {{ ref('customer_timeline') }}

),

pairs as (

    -- What was bought close by counts most.
    select
        buyers.item_number,
        others.item_number as neighbor_number,
        sum(
            case when others.last_bought_at < buyers.last_bought_at then {{ as_double(earlier_weight) }} else 1 end
            / power(abs(buyers.steps_back - others.steps_back), {{ distance_power }})
        ) as bought_together

    from buyers
    {{ then_join() }} {{ ref('customer_timeline') }} as others
        on
            buyers.customer_id = others.customer_id
            and buyers.is_practice = others.is_practice
            and buyers.steps_back <> others.steps_back
            and others.steps_back
            between buyers.steps_back - {{ steps_around }} and buyers.steps_back + {{ steps_around }}
    where buyers.buyer_number <= {{ buyers_per_item }}
    group by buyers.item_number, others.item_number

),

scored as (

    select
        pairs.item_number,
        pairs.neighbor_number,
        pairs.bought_together / sqrt(least(item.buyers, {{ buyers_per_item }})) as vote,
        power(neighbor.new_buyers / neighbor.buyers, {{ trend_power }}) as freshness

    from pairs
    inner join {{ ref('item_trend') }} as item on pairs.item_number = item.item_number
    inner join {{ ref('item_trend') }} as neighbor on pairs.neighbor_number = neighbor.item_number

),

ranked as (

    select
        *,
        row_number() over (
            partition by item_number order by {{ rounded_for_sorting('vote * freshness') }} desc, neighbor_number asc
        ) as closeness

    from scored

)

select
    item.is_practice,
    item.item_id,
    neighbor.item_id as neighbor_id,
    ranked.vote,
    ranked.vote * ranked.freshness as affinity,
    ranked.closeness,
    item.title_number <> neighbor.title_number and not item.is_private as can_be_the_reason,
    ranked.item_number,
    ranked.neighbor_number

from ranked
{{ then_join() }} {{ ref('item_trend') }} as item on ranked.item_number = item.item_number
inner join {{ ref('item_trend') }} as neighbor on ranked.neighbor_number = neighbor.item_number
where ranked.closeness <= {{ neighbors_per_item }}

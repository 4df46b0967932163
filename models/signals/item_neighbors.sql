{{ config(meta={
    'primary_key': ['item_number', 'closeness'],
    'batched_by': 'item_trend.item_number',
    'batch_share': 0.1,
}) }}

{# Bounds on the work: how far to look along a buyer's timeline, and the neighbors to keep. #}
{% set steps_around, neighbors_per_item = 40, 30 %}
{# What was bought before an item counts this much, against 1 for what was bought with or after it. #}
{% set earlier_weight = 0.25 %}
{# How fast a purchase counts less with each step from the item. At 0 all count alike. #}
{% set distance_power = 0.25 %}
{# How strongly finding new buyers now helps an item to be among those that are kept. At 0 it does not help. #}
{% set trend_power = 0.6 %}
{# How strongly a best seller's votes are discounted, as it is bought with everything. At 0 they are not. #}
{% set popularity_power = 0.25 %}
{# Added to an item's popularity, so that one with a single buyer gains little by it. #}
{% set least_popularity = 0.25 %}
{# How far a vote is evened out by the number of buyers. At 1, an item with few votes as strongly as one with many. #}
{% set buyers_power = 0.35 %}

with

buyers as (

    select
        timeline.customer_id,
        timeline.is_practice,
        item.item_number,
        timeline.last_bought_at,
        timeline.steps_back,
        row_number() over (
            partition by item.item_number order by timeline.last_bought_at desc, timeline.customer_id asc
        ) <= item.buyers_asked as is_asked

    from {{ ref('item_trend') }} as item
    {{ then_join() }} {{ ref('customer_timeline') }} as timeline on item.item_number = timeline.item_number

),

pairs as (

    select
        buyers.item_number,
        others.item_number as neighbor_number,
        count(*) as shared_buyers,
        -- What was bought close by counts most.
        sum(
            case when others.last_bought_at < buyers.last_bought_at then {{ as_double(earlier_weight) }} else 1 end
            / power(abs(buyers.steps_back - others.steps_back), {{ distance_power }})
        ) as nearness

    from buyers
    {{ then_join() }} {{ ref('customer_timeline') }} as others
        on
            buyers.customer_id = others.customer_id
            and buyers.is_practice = others.is_practice
            and buyers.steps_back <> others.steps_back
            and others.steps_back
            between buyers.steps_back - {{ steps_around }} and buyers.steps_back + {{ steps_around }}
    where buyers.is_asked
    group by buyers.item_number, others.item_number

),

scored as (

    select
        pairs.*,
        pairs.nearness * power(neighbor.new_buyers / neighbor.buyers, {{ trend_power }}) as fresh_nearness

    from pairs
    inner join {{ ref('item_trend') }} as neighbor on pairs.neighbor_number = neighbor.item_number
    where neighbor.is_available

),

ranked as (

    select
        *,
        row_number() over (
            partition by item_number order by {{ rounded_for_sorting('fresh_nearness') }} desc, neighbor_number asc
        ) as closeness

    from scored

),

kept as (

    select
        ranked.*,
        item.is_practice,
        item.item_id,
        neighbor.item_id as neighbor_id,
        item.buyers_asked,
        power(neighbor.popularity + {{ least_popularity }}, {{ popularity_power }}) as discount

    from ranked
    {{ then_join() }} {{ ref('item_trend') }} as item on ranked.item_number = item.item_number
    inner join {{ ref('item_trend') }} as neighbor on ranked.neighbor_number = neighbor.item_number
    where ranked.closeness <= {{ neighbors_per_item }}

)

select
    is_practice,
    item_id,
    neighbor_id,
    nearness / power(buyers_asked, {{ buyers_power }}) / discount as vote,
    shared_buyers / sqrt(buyers_asked) / discount as lasting_vote,
    fresh_nearness / sqrt(buyers_asked) as affinity,
    closeness,
    shared_buyers,
    shared_buyers / buyers_asked as share_of_buyers,
    item_number,
    neighbor_number

from kept

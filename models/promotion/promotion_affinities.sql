{{ config(enabled=uses('promotions'), meta={'primary_key': ['customer_id', 'item_id']}) }}

{# How many of a customer's latest items count, and how many promoted items each of those can point to. #}
{% set history_length, links_per_item = 50, 10 %}

with

links as (

    -- In both directions: an item that needs promoting may be nobody's neighbor, but it has neighbors of its own.
    select
        item_id as bought_item_id,
        neighbor_id as item_id,
        affinity

    from {{ ref('item_neighbors') }}
    where not is_practice and neighbor_id in (select promoted.item_id from {{ ref('promoted_items') }} as promoted)

    union all

    select
        neighbor_id as bought_item_id,
        item_id,
        affinity

    from {{ ref('item_neighbors') }}
    where not is_practice and item_id in (select promoted.item_id from {{ ref('promoted_items') }} as promoted)

),

ranked_links as (

    -- A best seller is every item's neighbor, and would pair each of its buyers with all that is promoted.
    select
        bought_item_id,
        item_id,
        sum(affinity) as affinity,
        row_number() over (
            partition by bought_item_id order by {{ rounded_for_sorting('sum(affinity)') }} desc, item_id asc
        ) as closeness

    from links
    group by bought_item_id, item_id

)

select
    timeline.customer_id,
    links.item_id,
    sum(links.affinity / sqrt(timeline.steps_back)) as affinity

from ranked_links as links
inner join {{ ref('customer_timeline') }} as timeline on links.bought_item_id = timeline.item_id
where
    not timeline.is_practice
    and timeline.steps_back <= {{ history_length }}
    and links.closeness <= {{ links_per_item }}
group by timeline.customer_id, links.item_id

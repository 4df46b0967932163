{{ config(meta={'primary_key': ['customer_id', 'item_id']}) }}

{% set history_length = 50 %}

with

links as (

    -- In both directions: an item that needs promoting may be nobody's neighbor, but it has neighbors of its own.
    select
        item_id as bought_item_id,
        neighbor_id as item_id,
        affinity

    from {{ ref('item_neighbors') }}
    where neighbor_id in (select promoted.item_id from {{ ref('promoted_items') }} as promoted)

    union all

    select
        neighbor_id as bought_item_id,
        item_id,
        affinity

    from {{ ref('item_neighbors') }}
    where item_id in (select promoted.item_id from {{ ref('promoted_items') }} as promoted)

)

select
    timeline.customer_id,
    links.item_id,
    sum(links.affinity / sqrt(timeline.steps_back)) as affinity

from links
inner join {{ ref('customer_timeline') }} as timeline on links.bought_item_id = timeline.item_id
where timeline.steps_back <= {{ history_length }}
group by timeline.customer_id, links.item_id

{{ config(enabled=uses('campaigns')) }}

{# How many of a reader's latest items have a say. #}
{% set latest_items = 10 %}

with

readers as (

    select
        readers.kind,
        readers.customer_id

    from {{ ref('campaign_customers') }} as readers
    {{ then_join() }} {{ ref('campaign_settings') }} as campaigns on readers.kind = campaigns.kind
    where readers.is_prepared and campaigns.has_items

),

by_category as (

    select
        items.kind,
        items.item_id,
        categories.category_number,
        row_number() over (partition by items.kind, categories.category_number order by items.popularity_rank) as place

    from {{ ref('campaign_items') }} as items
    inner join {{ ref('shop_item_categories') }} as categories on items.item_id = categories.item_id
    where items.is_available

)

-- Bought by those who bought the same as they.
select
    readers.kind,
    readers.customer_id,
    items.item_id,
    neighbors.affinity / sqrt(timeline.steps_back) as closeness,
    0e0 as liking

from readers
{{ then_join() }} {{ ref('customer_timeline') }} as timeline
    on
        readers.customer_id = timeline.customer_id
        and timeline.is_practice = false
        and timeline.steps_back <= {{ latest_items }}
{{ then_join() }} {{ ref('item_neighbors') }} as neighbors on timeline.item_number = neighbors.item_number
{{ then_join() }} {{ ref('campaign_items') }} as items
    on readers.kind = items.kind and neighbors.neighbor_id = items.lead_item_id

union all

-- The best sellers of their categories.
select
    readers.kind,
    readers.customer_id,
    by_category.item_id,
    0e0 as closeness,
    tastes.liking

from readers
{{ then_join() }} {{ ref('category_tastes') }} as tastes
    on readers.customer_id = tastes.customer_id and tastes.is_practice = false
{{ then_join() }} by_category
    on readers.kind = by_category.kind and tastes.category_number = by_category.category_number
where by_category.place <= {{ 2 * setting('picks') }}

union all

-- The best sellers of all.
select
    readers.kind,
    readers.customer_id,
    items.item_id,
    0e0 as closeness,
    0e0 as liking

from readers
inner join {{ ref('campaign_items') }} as items on readers.kind = items.kind
where items.popularity_rank <= {{ shortlist_length() }}

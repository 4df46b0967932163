{{ config(meta={'primary_key': ['item_number', 'source_number', 'neighbor_number']}) }}

{# How many of a customer's latest items vote at all, and for how many the brand does. #}
{% set voting_items, brand_items = 100, 6 %}
{# The latest item votes for so many of its neighbors, the fourth for half as many, the ninth for a third. #}
{% set most_votes = 30 %}
{# A brand leads to so many of its best sellers. #}
{% set items_per_brand = 20 %}
{# The closest link of each kind makes a candidate by itself, from so many latest items. Others reach less far. #}
{% set lone_neighbor, lone_lookalike, lone_of_brand = 4, 6, 12 %}

-- A link counts while the item is among a customer's latest `reach`, and makes a candidate alone within `lone_reach`.
with

of_brands as (

    select
        item_number,
        brand_number,
        row_number() over (
            partition by brand_number order by {{ rounded_score('appeal') }} desc, item_number asc
        ) as place

    from {{ ref('item_trend') }}
    where is_available and brand_number is not null

)

select
    neighbors.item_number,
    1 as source_number,
    neighbors.neighbor_number,
    neighbors.vote,
    neighbors.lasting_vote,
    {{ as_double('null') }} as likeness,
    {{ as_double('null') }} as same_brand,
    related.goes_with_it as may_be_named,
    least(
        {{ voting_items }},
        floor({{ as_double(most_votes * most_votes) }} / (neighbors.closeness * neighbors.closeness))
    ) as reach,
    {{ lone_neighbor }} / sqrt(neighbors.closeness) as lone_reach

from {{ ref('item_neighbors') }} as neighbors
left join {{ ref('related_items') }} as related
    on neighbors.item_number = related.item_number and neighbors.neighbor_number = related.neighbor_number

union all

select
    lookalikes.item_number,
    2 as source_number,
    lookalikes.neighbor_number,
    null as vote,
    null as lasting_vote,
    lookalikes.likeness,
    null as same_brand,
    related.is_similar as may_be_named,
    {{ voting_items }} as reach,
    {{ as_double(lone_lookalike) }} / lookalikes.closeness as lone_reach

from {{ ref('item_lookalikes') }} as lookalikes
left join {{ ref('related_items') }} as related
    on lookalikes.item_number = related.item_number and lookalikes.neighbor_number = related.neighbor_number

union all

select
    item.item_number,
    3 as source_number,
    of_brands.item_number as neighbor_number,
    null as vote,
    null as lasting_vote,
    null as likeness,
    1 as same_brand,
    false as may_be_named,
    {{ brand_items }} as reach,
    {{ as_double(lone_of_brand) }} / of_brands.place as lone_reach

from {{ ref('item_trend') }} as item
inner join of_brands on item.brand_number = of_brands.brand_number and item.item_number <> of_brands.item_number
-- The reason would give the brand of a private item away.
where item.buyers > 0 and item.may_be_named and of_brands.place <= {{ items_per_brand }}

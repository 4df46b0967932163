{{ config(meta={
    'primary_key': ['item_number', 'neighbor_number'],
    'batched_by': 'item_trend.item_number',
}) }}

{# Bounds on the work: the best sellers with each word that a title is held against, and the lookalikes to keep. #}
{% set items_per_word, lookalikes_per_item = 20, 20 %}
{# Titles with less in common than this do not look alike. Two with the same words have 1. #}
{% set least_likeness = 0.25 %}
{# How strongly selling now helps an item to be among those that are kept. At 0 it does not help. #}
{% set trend_power = 0.4 %}

with

pairs as (

    -- The cosine of two titles, in which a rare word counts most.
    select
        own.item_number,
        others.item_number as neighbor_number,
        sum(own.weight * others.weight) as likeness

    from {{ ref('item_trend') }} as bought
    {{ then_join() }} {{ ref('item_words') }} as own on bought.item_number = own.item_number
    {{ then_join() }} {{ ref('item_words') }} as others on own.word_number = others.word_number
    where bought.buyers > 0 and others.place <= {{ items_per_word }}
    group by own.item_number, others.item_number

),

ranked as (

    select
        pairs.*,
        row_number() over (
            partition by pairs.item_number
            order by
                {{ rounded_for_sorting('pairs.likeness * power(neighbor.appeal + 0.5, ' ~ trend_power ~ ')') }} desc,
                pairs.neighbor_number asc
        ) as closeness

    from pairs
    inner join {{ ref('item_trend') }} as item on pairs.item_number = item.item_number
    inner join {{ ref('item_trend') }} as neighbor on pairs.neighbor_number = neighbor.item_number
    where
        {{ rounded_score('pairs.likeness') }} >= {{ least_likeness }}
        and neighbor.is_available
        and item.title_number <> neighbor.title_number

)

select * from ranked
where closeness <= {{ lookalikes_per_item }}

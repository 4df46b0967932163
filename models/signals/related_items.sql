{{ config(meta={'primary_key': ['item_number', 'neighbor_number']}) }}

{# Only so many of an item's closest neighbors can be said to follow from it. #}
{% set close_neighbors = 10 %}
{# Two items go together if this share of one's buyers, and so many people, bought the other, and few others did. #}
{% set least_share, least_buyers, least_lift = 0.3, 5, 2 %}
{# Among fewer customers than this, the share is all that there is to go by. #}
{% set few_customers = 20 %}

-- A reader must see the link between what they bought and what they are offered for it.
with

pairs as (

    select
        item_number,
        neighbor_number,
        shared_buyers,
        share_of_buyers,
        null as likeness

    from {{ ref('item_neighbors') }}
    where not is_practice and closeness <= {{ close_neighbors }}

    union all

    select
        item_number,
        neighbor_number,
        null as shared_buyers,
        null as share_of_buyers,
        likeness

    from {{ ref('item_lookalikes') }}

),

compared as (

    select
        pairs.item_number,
        pairs.neighbor_number,
        max(pairs.shared_buyers) as shared_buyers,
        max(pairs.share_of_buyers) as share_of_buyers,
        max(neighbor.share_of_customers) as share_of_customers,
        count(case when item.brand_number = neighbor.brand_number then 1 end) > 0 as share_a_brand,
        count(case when not categories.is_broad then 1 end) > 0 as share_a_category,
        -- An organic tea is not like an organic apron.
        count(pairs.likeness) > 0 and (count(shared.item_id) > 0 or count(own.item_id) = 0) as is_similar

    from pairs
    {{ then_join() }} {{ ref('item_trend') }} as item on pairs.item_number = item.item_number
    {{ then_join() }} {{ ref('item_trend') }} as neighbor on pairs.neighbor_number = neighbor.item_number
    left join {{ ref('shop_item_categories') }} as own on item.item_id = own.item_id
    left join {{ ref('shop_item_categories') }} as shared
        on neighbor.item_id = shared.item_id and own.category_number = shared.category_number
    left join {{ ref('shop_categories') }} as categories on shared.category_number = categories.category_number
    where not item.is_practice and item.may_be_named and item.title_number <> neighbor.title_number
    group by pairs.item_number, pairs.neighbor_number

)

select
    item_number,
    neighbor_number,
    is_similar,
    shared_buyers is not null and (
        is_similar
        or share_a_brand
        or share_a_category
        or (
            share_of_buyers >= {{ least_share }}
            and (
                (shared_buyers >= {{ least_buyers }} and share_of_buyers >= {{ least_lift }} * share_of_customers)
                or (select count(*) from {{ ref('customer_rfm') }}) < {{ few_customers }}
            )
        )
    ) as goes_with_it

from compared

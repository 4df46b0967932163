{{ config(materialized='ephemeral') }}

{# Only so many of an item's closest neighbors can be said to follow from it. #}
{% set close_neighbors = 10 %}
{# Two items go together if this share of one's buyers, and so many people, bought the other, and few others did. #}
{% set least_share, least_buyers, least_lift = 0.3, 5, 2 %}
{# Among fewer customers than this, the share is all that there is to go by. #}
{% set few_customers = 20 %}

-- A reader must see the link between what they bought and what they are offered for it.
select
    neighbors.item_number,
    neighbors.neighbor_number

from {{ ref('item_neighbors') }} as neighbors
{{ then_join() }} {{ ref('item_trend') }} as item on neighbors.item_number = item.item_number
{{ then_join() }} {{ ref('item_trend') }} as neighbor on neighbors.neighbor_number = neighbor.item_number
left join {{ ref('item_lookalikes') }} as lookalikes
    on neighbors.item_number = lookalikes.item_number and neighbors.neighbor_number = lookalikes.neighbor_number
where
    not neighbors.is_practice
    and item.may_be_named
    and item.title_number <> neighbor.title_number
    and neighbors.closeness <= {{ close_neighbors }}
    and (
        lookalikes.is_same_sort
        or item.brand_number = neighbor.brand_number
        or (
            neighbors.share_of_buyers >= {{ least_share }}
            and (
                (select count(*) from {{ ref('customer_rfm') }}) < {{ few_customers }}
                or (
                    neighbors.shared_buyers >= {{ least_buyers }}
                    and neighbors.share_of_buyers >= {{ least_lift }} * neighbor.share_of_customers
                )
            )
        )
        or {{ share_a_category('neighbors.item_id', 'neighbors.neighbor_id', narrow=true) }}
    )

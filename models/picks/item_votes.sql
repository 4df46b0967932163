{{ config(materialized='view') }}

{# How many of a customer's items vote, and how many of those count as their latest. #}
{% set voting_items, latest_items = 100, 6 %}
{# The latest item votes for so many of its neighbors, the fourth for half as many, the ninth for a third. #}
{% set most_votes = 30 %}
{# One vote is enough for so many neighbors of the latest item, a quarter as many of the second, and so on. #}
{# Two votes reach four times as far, and three are always enough. The rest would cost time and never be picked. #}
{% set lone_votes = 16 %}
{# A reason names the latest item that has the pick among so many closest neighbors, if there is one. #}
{% set close_neighbors = 3 %}

select
    customers.customer_id,
    customers.is_practice,
    neighbors.neighbor_number as item_number,
    sum(neighbors.vote) as votes,
    sum(
        case when timeline.steps_back <= {{ latest_items }} then neighbors.vote / sqrt(timeline.steps_back) else 0 end
    ) as latest_votes,
    coalesce(
        min(case
            when neighbors.can_be_the_reason and neighbors.closeness <= {{ close_neighbors }} then timeline.steps_back
        end),
        min(case when neighbors.can_be_the_reason then timeline.steps_back end)
    ) as voter_steps_back

from {{ ref('ranked_customers') }} as customers
{{ then_join() }} {{ ref('customer_timeline') }} as timeline
    on customers.customer_id = timeline.customer_id and customers.is_practice = timeline.is_practice
{{ then_join() }} {{ ref('item_neighbors') }} as neighbors on timeline.item_number = neighbors.item_number
where
    timeline.steps_back <= {{ voting_items }}
    and neighbors.closeness <= {{ most_votes }} / sqrt(timeline.steps_back)
group by customers.customer_id, customers.is_practice, neighbors.neighbor_number
having
    count(*) > 2
    or min(neighbors.closeness * timeline.steps_back * timeline.steps_back) <= {{ lone_votes }} * count(*) * count(*)

{{ config(materialized='view') }}

{# How many of a customer's items count as their latest. #}
{% set latest_items = 6 %}

select
    customers.customer_id,
    customers.is_practice,
    links.neighbor_number as item_number,
    sum(links.lasting_vote) as votes,
    sum(case when timeline.steps_back <= {{ latest_items }} then links.vote / sqrt(timeline.steps_back) end)
        as latest_votes,
    sum(links.likeness) as likeness,
    sum(links.same_brand / timeline.steps_back) as brand_votes,
    min(case when links.may_be_named and links.vote > 0 then timeline.steps_back end) as voter_steps_back,
    min(case when links.may_be_named and links.likeness > 0 then timeline.steps_back end) as lookalike_steps_back

from {{ ref('ranked_customers') }} as customers
{{ then_join() }} {{ ref('customer_timeline') }} as timeline
    on customers.customer_id = timeline.customer_id and customers.is_practice = timeline.is_practice
{{ then_join() }} {{ ref('item_links') }} as links
    on timeline.item_number = links.item_number and timeline.steps_back <= links.reach
group by customers.customer_id, customers.is_practice, links.neighbor_number
-- Two neighbors' votes reach twice as far as one, and three are always enough. The rest would never be picked.
having count(links.vote) > 2 or min(timeline.steps_back / links.lone_reach) <= greatest(count(links.vote), 1)

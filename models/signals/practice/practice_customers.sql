{{ config(meta={'primary_key': ['customer_id']}) }}

{# Bounds on the work: the customers whose picks are tried, and those whose purchases make the signals. #}
{% set tried_customers, known_customers = 3000, 5000 %}
{# Where each has bought little, more of them are known, until they have so many items between them. #}
{% set known_items = 130000 %}

with

customers as (

    select
        bought.customer_id,
        count(*) as item_count,
        max(bought.first_bought_at) >= cutoff.hidden_from as came_back,
        -- The same lot every day, so that the weights do not jump.
        {{ stable_hash([literal(setting('seed') ~ ':practice'), 'bought.customer_id']) }} as lottery_ticket

    from {{ ref('customer_items') }} as bought
    cross join {{ ref('practice_cutoff') }} as cutoff
    where {{ 'affinity' in rankings_in_use() }}
    group by bought.customer_id, cutoff.hidden_from
    having min(bought.first_bought_at) < cutoff.hidden_from

),

drawn as (

    select
        customer_id,
        row_number() over (order by lottery_ticket) <= {{ known_customers }}
        or sum(item_count) over (order by lottery_ticket) <= {{ known_items }} as is_known,
        came_back
        and row_number() over (partition by came_back order by lottery_ticket) <= {{ tried_customers }} as is_tried

    from customers

)

select
    customer_id,
    is_tried

from drawn
where is_known or is_tried

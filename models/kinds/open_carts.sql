{{ config(enabled=uses('carts')) }}

{# Older carts are of no use to a reminder, however old the build is. #}
{% set days_back = 14 %}
{# A shop may touch a cart just after its order. #}
{% set minutes_of_doubt = 5 %}

with

cart_lines as (

    select
        coalesce(people.person_id, carts.customer_id) as customer_id,
        carts.item_id,
        carts.variant_id,
        carts.url,
        max(carts.updated_at) over (partition by coalesce(people.person_id, carts.customer_id)) as left_at

    from {{ ref('input_carts') }} as carts
    left join {{ ref('customer_people') }} as people on carts.customer_id = people.linked_id and people.is_sure

),

dated as (

    select
        *,
        {{ add_seconds('left_at', -60 * minutes_of_doubt) }} as as_of

    from cart_lines
    where left_at > {{ today(-days_back) }}

)

-- The push looks for the orders that have come since the build.
select dated.*

from dated
left join {{ ref('customer_rfm') }} as orders on dated.customer_id = orders.customer_id
left join {{ ref('items_set_aside') }} as set_aside on dated.item_id = set_aside.item_id
where
    dated.item_id is not null
    and set_aside.item_id is null
    and coalesce({{ latest_time_of('orders.last_ordered_at') }} < dated.as_of, true)

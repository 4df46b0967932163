{{ config(enabled='follow_up' in kinds_in_use()) }}

{# It goes so many days after an order, and no longer after so many. #}
{% set days_to_wait, days_to_give_up = 7, 12 %}
{# A regular is asked once in so many days. #}
{% set days_apart = 14 %}

with

order_lines as (

    select
        *,
        coalesce({{ id_text('order_id') }}, {{ as_text('cast(purchased_at as date)', 10) }}) as occasion

    from {{ ref('customer_consumption') }}
    where customer_id is not null and purchased_at >= {{ today(-days_to_give_up) }}

),

last_refunds as (

    -- A refund may stand under an id of its own, so any since the order counts.
    select
        customer_id,
        max(purchased_at) as refunded_at

    from order_lines
    where quantity < 0 or (amount < 0 and quantity = 0)
    group by customer_id

),

orders as (

    select
        order_lines.customer_id,
        order_lines.occasion,
        min(order_lines.purchased_at) as ordered_at

    from order_lines
    left join last_refunds on order_lines.customer_id = last_refunds.customer_id
    group by order_lines.customer_id, order_lines.occasion
    having
        count(case when order_lines.is_purchase and not (order_lines.is_open or order_lines.is_automatic) then 1 end)
        > 0
        and max(order_lines.refunded_amount) = 0
        and coalesce(max(last_refunds.refunded_at) < min(order_lines.purchased_at), true)

),

companions as (

    select
        order_lines.customer_id,
        order_lines.occasion,
        neighbors.neighbor_id as item_id,
        sum(neighbors.affinity) as score,
        row_number() over (
            partition by order_lines.customer_id, order_lines.occasion
            order by {{ rounded_for_sorting('sum(neighbors.affinity)') }} desc, neighbors.neighbor_id asc
        ) as place

    from order_lines
    inner join {{ ref('item_trend') }} as bought on order_lines.lead_item_id = bought.item_id and not bought.is_practice
    inner join {{ ref('item_neighbors') }} as neighbors on bought.item_number = neighbors.item_number
    where order_lines.is_purchase and {{ is_new_to_customer('order_lines.customer_id', 'neighbors.neighbor_id') }}
    group by order_lines.customer_id, order_lines.occasion, neighbors.neighbor_id

)

select
    orders.customer_id,
    companions.item_id,
    companions.score,
    orders.occasion,
    {{ add_seconds('orders.ordered_at', days_to_wait * 86400) }} as not_before,
    {{ add_seconds('orders.ordered_at', days_to_give_up * 86400) }} as not_after,
    true as is_timely,
    {{ days_apart }} as min_days_apart,
    {{ text_or_null(setting('review_url'), 2000) }} as link

from orders
left join companions
    on
        orders.customer_id = companions.customer_id
        and orders.occasion = companions.occasion
        and companions.place <= {{ 2 * setting('picks') }}

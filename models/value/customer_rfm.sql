{{ config(meta={'primary_key': ['customer_id']}) }}

with

totals as (

    select
        customer_id,
        {% set ordered_at = 'case when ' ~ is_order() ~ ' then ' ~ past_time('purchased_at') ~ ' end' %}
        min({{ ordered_at }}) as first_ordered_at,
        max({{ ordered_at }}) as last_ordered_at,
        count(distinct cast({{ ordered_at }} as date)) as order_days,
        -- A line without an order id is an order of its own.
        count(distinct case when {{ is_order() }} then order_id end)
        + count(case when {{ is_order() }} and order_id is null then 1 end) as frequency,
        sum(amount) as monetary

    from {{ ref('customer_consumption') }}
    where customer_id is not null
    group by customer_id

)

select
    totals.customer_id,
    case
        when totals.last_ordered_at is not null
            then greatest({{ days_between('totals.last_ordered_at', 'clock.latest_purchase_at') }}, 0)
    end as recency_days,
    totals.frequency,
    totals.monetary,
    totals.first_ordered_at,
    totals.last_ordered_at,
    totals.order_days

from totals
cross join {{ ref('shop_clock') }} as clock
where totals.frequency > 0

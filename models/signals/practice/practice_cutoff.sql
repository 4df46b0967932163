{# The practice hides this share of the purchases, the latest, but never more than so many days. #}
{% set hidden_share, most_hidden_days = 0.1, 28 %}

with

sales as (

    select
        purchases.purchased_at,
        {{ days_between('purchases.purchased_at', 'clock.latest_purchase_at') }} as days_ago

    from {{ ref('counted_purchases') }} as purchases
    cross join {{ ref('shop_clock') }} as clock
    where
        {{ is_sale('purchases') }}
        and purchases.customer_id is not null
        and purchases.purchased_at <= clock.latest_purchase_at

),

recent_sales as (

    select
        purchased_at,
        row_number() over (order by purchased_at desc) as lines_back

    from sales
    where days_ago < {{ most_hidden_days }}

)

select min(purchased_at) as hidden_from

from recent_sales
where lines_back <= (select count(*) * {{ hidden_share }} from sales)

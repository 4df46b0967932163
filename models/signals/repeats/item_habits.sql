{{ config(enabled=uses('repeats'), meta={'primary_key': ['customer_id', 'item_id']}) }}

{# A day of buying counts 1, and half after so many days. #}
{% set half_life_days, short_half_life_days = 90, 14 %}

with

days as (

    select {{ many_groups() }}
        customer_id,
        lead_item_id as item_id,
        cast({{ past_time('purchased_at') }} as date) as bought_on,
        max(case when is_purchase then 1 else 0 end) as was_kept,
        max(case when is_subscribed then 1 else 0 end) as is_subscribed,
        max(case when quantity < 0 or ({{ is_sale('purchases') }} and not is_purchase) then 1 else 0 end) as has_return

    from {{ ref('customer_consumption') }} as purchases
    where customer_id is not null and lead_item_id is not null
    group by 1, 2, 3

),

aged as (

    select
        days.customer_id,
        days.item_id,
        days.has_return,
        case when days.is_subscribed = 1 then days.bought_on end as subscribed_on,
        case when days.bought_on is null then 0 else days.was_kept end as was_kept,
        case when days.was_kept = 1 then days.bought_on end as bought_on,
        -- Bounded, or a mistyped year would round to nothing.
        least(greatest({{ days_between('days.bought_on', 'clock.latest_purchase_at') }}, 0), 3650) as days_ago

    from days
    cross join {{ ref('shop_clock') }} as clock

)

select {{ many_groups() }}
    customer_id,
    item_id,
    count(bought_on) as purchase_days,
    max(bought_on) as last_bought_on,
    max(subscribed_on) as last_subscribed_on,
    {{ ratio(days_between('min(bought_on)', 'max(bought_on)'), 'count(bought_on) - 1') }} as interval_days,
    {% for name, days in [('habit', half_life_days), ('fresh_habit', short_half_life_days)] %}
        sum(was_kept * power(0.5e0, {{ ratio('days_ago', days) }})) as {{ name }},
    {% endfor %}
    max(has_return) = 1 as has_return

from aged
group by 1, 2
having count(bought_on) > 0

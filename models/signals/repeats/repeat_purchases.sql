{{ config(enabled=uses('repeats'), meta={'primary_key': ['customer_id', 'item_id']}) }}

{# The less often a customer has bought an item, the more of its buyers must have bought it again. #}
{% set least_repeat_rates = {1: 0.6, 2: 0.5, 3: 0.3} %}

select
    habits.customer_id,
    items.item_id,
    habits.item_id as lead_item_id,
    habits.purchase_days,
    habits.last_bought_on,
    {{ rounded_score('coalesce(habits.interval_days, repeats.interval_days)') }} as interval_days,
    habits.habit * sqrt(repeats.pace * repeats.repeat_rate) as score

from {{ ref('item_habits') }} as habits
inner join {{ ref('item_repeats') }} as repeats on habits.item_id = repeats.item_id
-- They want their own size or flavor again.
left join {{ ref('bought_variants') }} as own
    on habits.customer_id = own.customer_id and habits.item_id = own.lead_item_id
inner join {{ ref('shop_items') }} as items on coalesce(own.item_id, habits.item_id) = items.item_id
where
    items.is_available
    and not coalesce(own.is_sold_out, false)
    and not habits.has_return
    -- A subscription brings it by itself. That has ended once they have gone on buying for two rounds without it.
    and (
        habits.last_subscribed_on is null
        or {{ days_between('habits.last_subscribed_on', 'habits.last_bought_on') }} > 2 * habits.interval_days
    )
    and repeats.repeat_rate >= case habits.purchase_days
        {% for purchase_days, rate in least_repeat_rates.items() %}
            when {{ purchase_days }} then {{ rate }}
        {% endfor %}
        else 0
    end

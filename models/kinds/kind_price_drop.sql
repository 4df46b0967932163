{{ config(enabled='price_drop' in kinds_in_use()) }}

{# The price must be so far below its lowest of so many days before. Further below than the last, it is a mistake. #}
{% set least_drop, days_before, unbelievable_drop = 0.1, 30, 0.9 %}
{# For how many hours a drop is news. #}
{% set hours_of_news = 72 %}
{# Nobody is told of what they have bought within so many days. #}
{% set just_bought_days = 14 %}

with

drops as (

    select
        lowered.item_id,
        lowered.variant_id,
        lowered.price,
        lowered.began_at as dropped_at,
        {{ hours_after('lowered.began_at', hours_of_news) }} as not_after,
        row_number() over (partition by lowered.item_id, lowered.variant_id order by lowered.began_at desc) as recency

    from {{ ref('catalog_changes') }} as lowered
    inner join {{ ref('catalog_changes') }} as earlier
        on
            lowered.item_id = earlier.item_id
            and lowered.variant_id = earlier.variant_id
            and lowered.title = earlier.title
            and lowered.spell > earlier.spell
            and {{ days_between('earlier.last_seen_at', 'lowered.began_at') }} <= {{ days_before }}
    where
        lowered.was_watched
        and {{ hours_after('lowered.began_at', hours_of_news) }} > {{ timestamp_literal(shop_now()) }}
    group by lowered.item_id, lowered.variant_id, lowered.price, lowered.began_at
    having
        lowered.price > (1 - {{ unbelievable_drop }}) * min(earlier.price)
        and lowered.price <= (1 - {{ least_drop }}) * min(earlier.price)

)

select
    wanted.customer_id,
    drops.item_id,
    nullif(drops.variant_id, '') as variant_id,
    {{ as_text('drops.dropped_at', 19) }} as occasion,
    drops.dropped_at as not_before,
    drops.not_after,
    true as is_timely,
    drops.price as max_price

from drops
inner join {{ ref('wanted_items') }} as wanted
    on drops.item_id = wanted.item_id and drops.variant_id = wanted.variant_id
where
    drops.recency = 1
    and not wanted.is_fulfilled
    and wanted.wanted_at < drops.dropped_at
    and coalesce(wanted.last_bought_at < {{ today(-just_bought_days) }}, true)

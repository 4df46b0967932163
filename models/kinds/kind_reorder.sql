{{ config(enabled='reorder' in kinds_in_use()) }}

{# An item is due so many days before its interval is over, but not in the first half, and at the latest after 80%. #}
{% set days_ahead, earliest_share, latest_share = 7, 0.5, 0.8 %}
{# After so many intervals, the customer has given it up. #}
{% set intervals_to_give_up = 2 %}

with

repeats as (

    select
        *,
        {{ days_between('last_bought_on', today()) }} as days_since

    from {{ ref('repeat_purchases') }}

)

select
    repeats.customer_id,
    repeats.item_id,
    repeats.score

from repeats
where
    repeats.days_since >= greatest(
        {{ earliest_share }} * repeats.interval_days,
        least(repeats.interval_days - {{ days_ahead }}, {{ latest_share }} * repeats.interval_days)
    )
    and repeats.days_since <= {{ intervals_to_give_up }} * repeats.interval_days + {{ days_ahead }}
    -- Once in each cycle, which a purchase begins.
    and not {{ was_mailed(
        'repeats.customer_id', 'repeats.lead_item_id',
        "mailed.environment = 'prod' and mailed.is_reorder and mailed.push_day > repeats.last_bought_on"
    ) }}

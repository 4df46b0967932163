{{ config(enabled='reorder' in kinds_in_use() or uses('wishes'), materialized='view') }}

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
    customer_id,
    item_id,
    lead_item_id,
    last_bought_on,
    score

from repeats
where
    days_since >= greatest(
        {{ earliest_share }} * interval_days,
        least(interval_days - {{ days_ahead }}, {{ latest_share }} * interval_days)
    )
    and days_since <= {{ intervals_to_give_up }} * interval_days + {{ days_ahead }}

{{ config(materialized='ephemeral') }}

{# A new buyer counts 1 on the day, half after these days, and so on down to the floor. #}
{% set half_life_days, old_buyer_floor = 7, 0.001 %}
{% set long_half_life_days = 28 %}

with

moments as (

    select
        false as is_practice,
        latest_purchase_at as as_of

    from {{ ref('shop_clock') }}

    union all

    select
        true as is_practice,
        hidden_from as as_of

    from {{ ref('practice_cutoff') }}
    where hidden_from is not null

),

first_purchases as (

    select
        bought.is_practice,
        bought.item_id,
        moments.as_of,
        greatest({{ days_between('bought.first_bought_at', 'moments.as_of') }}, 0) as days_ago

    from {{ ref('known_items') }} as bought
    inner join moments on bought.is_practice = moments.is_practice

    union all

    -- What is on sale has a row before anybody has bought it.
    select
        moments.is_practice,
        items.item_id,
        moments.as_of,
        null as days_ago

    from {{ ref('shop_items') }} as items
    cross join moments
    left join {{ ref('item_variants') }} as variants on items.item_id = variants.item_id
    where
        items.is_available
        and coalesce(variants.lead_item_id, items.item_id) = items.item_id
        and not coalesce(moments.is_practice and items.added_at >= moments.as_of, false)
        {% if setting('purchases_before') %}
            and not coalesce(items.added_at >= date '{{ setting("purchases_before") }}', false)
        {% endif %}

)

-- Buyers are counted, not units, so that one wholesale order makes no trend.
select
    is_practice,
    item_id,
    max(as_of) as as_of,
    coalesce(max(days_ago), 0) as days_sold,
    count(days_ago) as buyers,
    coalesce(sum({{ old_buyer_floor }} + power(0.5e0, {{ ratio('days_ago', half_life_days) }})), 0) as new_buyers,
    coalesce(sum(power(0.5e0, {{ ratio('days_ago', long_half_life_days) }})), 0) as long_new_buyers

from first_purchases
group by is_practice, item_id

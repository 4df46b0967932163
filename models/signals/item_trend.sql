{{ config(meta={'primary_key': ['item_id'], 'indexed_by': [['item_number']]}) }}

{# A buyer counts 1 on the day, half after these days, and so on down to the floor. #}
{% set half_life_days, old_buyer_floor = 7, 0.001 %}

with

ages as (

    select
        bought.item_id,
        greatest({{ days_between('bought.first_bought_at', 'clock.latest_purchase_at') }}, 0) as first_days_ago,
        greatest({{ days_between('bought.last_bought_at', 'clock.latest_purchase_at') }}, 0) as last_days_ago

    from {{ ref('customer_items') }} as bought
    cross join {{ ref('shop_clock') }} as clock
    where bought.last_bought_at is not null

)

-- Buyers are counted, not units, so that one wholesale order makes no trend.
select
    ages.item_id,
    -- Stands for the id in the widest join, where text is several times slower on MySQL.
    row_number() over (order by ages.item_id) as item_number,
    count(*) as buyers,
    sum({{ old_buyer_floor }} + power(0.5e0, {{ ratio('ages.first_days_ago', half_life_days) }})) as new_buyers,
    sum({{ old_buyer_floor }} + power(0.5e0, {{ ratio('ages.last_days_ago', half_life_days) }})) as recent_buyers

from ages
inner join {{ ref('shop_items') }} as items on ages.item_id = items.item_id
where items.is_available
group by ages.item_id

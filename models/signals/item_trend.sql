{{ config(meta={'primary_key': ['item_number'], 'indexed_by': [['item_id', 'is_practice']]}) }}

{# A new buyer counts 1 on the day, half after these days, and so on down to the floor. #}
{% set half_life_days, old_buyer_floor = 7, 0.001 %}
{% set long_half_life_days = 28 %}

with

ages as (

    select
        bought.is_practice,
        bought.item_id,
        greatest({{ days_between(
            'bought.first_bought_at',
            'case when bought.is_practice then cutoff.hidden_from else clock.latest_purchase_at end'
        ) }}, 0) as days_ago

    from {{ ref('known_items') }} as bought
    cross join {{ ref('shop_clock') }} as clock
    cross join {{ ref('practice_cutoff') }} as cutoff

),

trends as (

    -- Buyers are counted, not units, so that one wholesale order makes no trend.
    select
        is_practice,
        item_id,
        count(*) as buyers,
        sum({{ old_buyer_floor }} + power(0.5e0, {{ ratio('days_ago', half_life_days) }})) as new_buyers,
        sum(power(0.5e0, {{ ratio('days_ago', long_half_life_days) }})) as long_new_buyers

    from ages
    group by is_practice, item_id

)

select
    trends.*,
    items.is_private,
    -- Numbers stand for the id and the title in the widest joins, where text is several times slower on MySQL.
    row_number() over (order by trends.is_practice, trends.item_id) as item_number,
    dense_rank() over (order by {{ comparable_title('items.title') }}) as title_number

from trends
inner join {{ ref('shop_items') }} as items on trends.item_id = items.item_id
where items.is_available

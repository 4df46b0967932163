{{ config(enabled=uses('repeats'), meta={'primary_key': ['item_id']}) }}

{# Counted as a buyer who did not come back, so that one repeat among a few buyers proves little. #}
{% set doubting_buyers = 1 %}

select
    item_id,
    {{ ratio('count(interval_days)', 'count(*) + ' ~ doubting_buyers) }} as repeat_rate,
    avg(interval_days) as interval_days,
    sum(fresh_habit) / sum(habit) as pace

from {{ ref('item_habits') }}
-- A subscriber's renewals say nothing about how others buy.
where last_subscribed_on is null
group by item_id
having count(interval_days) > 0

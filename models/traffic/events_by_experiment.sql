{{ config(enabled=uses('traffic'), materialized='view') }}

with

events as (

    {{ counted_events() }}

)

select
    environment,
    happened_on,
    exp_id,
    item_id,
    count(case when event = 'expose' then 1 end) as exposures,
    count(case when event = 'click' then 1 end) as clicks,
    count(case when event = 'like' then 1 end) as likes

from events
group by environment, happened_on, exp_id, item_id

{{ config(enabled=uses('traffic'), meta={'indexed_by': [['task_id', 'starts_on', 'item_id']]}) }}

{% set has_share_task = traffic_tasks() | selectattr('kind', 'eq', 'share') | list %}
{% set task_items = ref('traffic_task_items') %}
{% set is_chosen = 'item_id in (select chosen.item_id from ' ~ task_items ~ ' as chosen)' %}
{% set first_day = '(select min(periods.starts_on) from ' ~ ref('traffic_periods') ~ ' as periods)' %}

with

events as (

    -- Only a share needs the exposures of other items.
    {{ counted_events(on_item='true' if has_share_task else is_chosen, mailed_since=first_day) }}

)

select
    tasks.task_id,
    periods.starts_on,
    task_items.item_id,
    count(case when events.event = 'expose' then 1 end) as exposures,
    count(case when events.event = tasks.event then 1 end) as achieved

from events
inner join {{ ref('traffic_tasks') }} as tasks on events.environment = tasks.environment
inner join {{ ref('traffic_periods') }} as periods
    on tasks.task_id = periods.task_id and events.happened_on between periods.starts_on and periods.ends_on
left join {{ task_items }} as task_items on tasks.task_id = task_items.task_id and events.item_id = task_items.item_id
left join {{ ref('traffic_task_customers') }} as audience
    on tasks.task_id = audience.task_id and events.customer_id = audience.customer_id
where tasks.audience = 'everyone' or audience.customer_id is not null
group by tasks.task_id, periods.starts_on, task_items.item_id

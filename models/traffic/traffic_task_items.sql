{{ config(enabled=uses('traffic'), meta={'primary_key': ['task_id', 'item_id'], 'indexed_by': [['item_id']]}) }}
-- depends_on: {{ ref('input_items_prepub') }}

with

chosen as (

    select
        0 as task_id,
        item_id,
        is_available

    from {{ ref('input_items') }}
    where false

    {% for task in traffic_tasks() %}
        {% set items = 'input_items' if task.environment == 'prod' else 'input_items_prepub' %}
        union all
        select
            {{ task.task_id }} as task_id,
            items.item_id,
            items.is_available

        from {{ items_where(task['items'], items) }} as chosen
        inner join {{ ref(items) }} as items on chosen.item_id = items.item_id
    {% endfor %}

)

select
    chosen.task_id,
    chosen.item_id,
    coalesce(chosen.is_available, false) and set_aside.item_id is null as is_available,
    -- A task has one quota for each item, or one for them all.
    dense_rank() over (
        order by chosen.task_id, case when tasks.per = 'item' then chosen.item_id end
    ) as quota_id

from chosen
inner join {{ ref('traffic_tasks') }} as tasks on chosen.task_id = tasks.task_id
left join {{ ref('items_set_aside') }} as set_aside on chosen.item_id = set_aside.item_id

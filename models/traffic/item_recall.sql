{{ config(enabled=uses('traffic'), meta={'primary_key': ['environment', 'task', 'item_id']}) }}

select
    tasks.environment,
    tasks.task,
    items.item_id,
    coalesce(counts.exposures, 0) as exposures,
    coalesce(counts.achieved, 0) as achieved,
    -- Under `per: task`, what remains is the whole task's, and stands beside each of its items.
    case
        when quotas.is_running then greatest({{ rounded_up('quotas.goal - quotas.achieved') }}, 0)
        else 0
    end as remaining,
    tasks.kind,
    tasks.per,
    tasks.event,
    quotas.starts_on,
    quotas.ends_on

from {{ ref('traffic_task_items') }} as items
inner join {{ ref('traffic_tasks') }} as tasks on items.task_id = tasks.task_id
inner join {{ ref('traffic_quotas') }} as quotas on items.quota_id = quotas.quota_id
left join {{ ref('traffic_counts') }} as counts
    on items.task_id = counts.task_id and quotas.starts_on = counts.starts_on and items.item_id = counts.item_id
where quotas.is_current

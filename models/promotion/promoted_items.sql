{{ config(enabled=uses('promotions'), meta={'primary_key': ['task_id', 'item_number'], 'indexed_by': [['item_id']]}) }}

with

open_quotas as (

    select distinct quotas.quota_id

    from {{ ref('traffic_quotas') }} as quotas
    inner join {{ ref('traffic_tasks') }} as tasks on quotas.task_id = tasks.task_id
    where
        (quotas.remaining > 0 or quotas.share > 0)
        and quotas.starts_on <= greatest({{ today(setting('max_build_age_days')) }}, tasks.next_mail_day)
        and quotas.ends_on >= {{ today() }}

)

select
    items.task_id,
    items.item_id,
    row_number() over (partition by items.task_id order by items.item_id) as item_number,
    count(*) over (partition by items.task_id) as item_count

from {{ ref('traffic_task_items') }} as items
inner join open_quotas on items.quota_id = open_quotas.quota_id
where items.is_available

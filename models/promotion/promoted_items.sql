{{ config(enabled=uses('promotions'), meta={'primary_key': ['task_id', 'item_number'], 'indexed_by': [['item_id']]}) }}

with

open_quotas as (

    select distinct quota_id

    from {{ ref('traffic_quotas') }}
    where
        (remaining > 0 or share > 0)
        and starts_on <= {{ today(setting('max_build_age_days')) }}
        and ends_on >= {{ today() }}

)

select
    items.task_id,
    items.item_id,
    row_number() over (partition by items.task_id order by items.item_id) as item_number,
    count(*) over (partition by items.task_id) as item_count

from {{ ref('traffic_task_items') }} as items
inner join open_quotas on items.quota_id = open_quotas.quota_id
where items.is_available

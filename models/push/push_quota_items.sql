{{ config(enabled=uses('promotions'), tags='traffic', meta={'primary_key': ['task_id', 'item_id']}) }}

select
    task_id,
    quota_id,
    item_id

from {{ ref('traffic_task_items') }}

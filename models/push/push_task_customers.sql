{{ config(enabled=uses('promotions'), tags='traffic', meta={'primary_key': ['task_id', 'customer_id']}) }}

select
    task_id,
    customer_id

from {{ ref('traffic_task_customers') }}

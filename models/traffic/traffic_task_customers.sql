{{ config(enabled=uses('traffic'), meta={'primary_key': ['task_id', 'customer_id']}) }}

select
    0 as task_id,
    customer_id

from {{ ref('shop_customers') }}
where false

{% for task in traffic_tasks() if task.customers %}
    union all
    select
        {{ task.task_id }} as task_id,
        customer_id

    from {{ customers_where(task.customers) }} as chosen
{% endfor %}

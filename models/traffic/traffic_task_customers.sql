{{ config(meta={'primary_key': ['task_id', 'customer_id']}) }}

with

customers as (

    select
        customers.*,
        coalesce(worth.segment, 'new') as segment

    from {{ ref('input_customers') }} as customers
    left join {{ ref('customer_value') }} as worth on customers.customer_id = worth.customer_id

)

select
    0 as task_id,
    customer_id

from customers
where false

{% for task in traffic_tasks() if task.customers %}
    union all
    select
        {{ task.task_id }} as task_id,
        customer_id

    from customers
    where (
        {{ task.customers }}
    )
{% endfor %}

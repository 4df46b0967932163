{{ config(meta={'primary_key': ['task_id', 'customer_id']}) }}

with

reachable as (

    select
        tasks.task_id,
        tasks.environment,
        audience.customer_id,
        audience.favorite_category_number,
        audience.cooldown_days,
        case
            when tasks.environment = 'prod' then audience.last_mailed_on
            else audience.last_rehearsed_on
        end as last_mailed_on

    from {{ ref('traffic_tasks') }} as tasks
    cross join {{ ref('push_audience') }} as audience
    left join {{ ref('traffic_task_customers') }} as chosen
        on tasks.task_id = chosen.task_id and audience.customer_id = chosen.customer_id
    where not audience.is_held_out and (tasks.audience = 'everyone' or chosen.customer_id is not null)

)

select
    task_id,
    environment,
    customer_id,
    favorite_category_number,
    last_mailed_on is null or {{ days_between('last_mailed_on', today()) }} >= cooldown_days as is_due,
    row_number() over (partition by task_id order by {{ weekly_draw(['customer_id']) }}) as seat

from reachable

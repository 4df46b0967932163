{{ config(meta={'primary_key': ['task_id', 'customer_id']}) }}

with

reachable as (

    select
        tasks.task_id,
        tasks.environment,
        audience.customer_id,
        audience.favorite_category_number,
        case when tasks.environment = 'prod' then audience.due_on else audience.prepub_due_on end as due_on

    from {{ ref('traffic_tasks') }} as tasks
    cross join {{ ref('mail_audience') }} as audience
    inner join {{ ref('customer_kinds') }} as kinds on audience.customer_id = kinds.customer_id
    left join {{ ref('traffic_task_customers') }} as chosen
        on tasks.task_id = chosen.task_id and audience.customer_id = chosen.customer_id
    where
        not audience.is_held_out
        and (tasks.audience = 'everyone' or chosen.customer_id is not null)
        -- A promotion may take any slot but that of the kind's first item.
        and kinds.has_ordinary_picks
        and ({{ setting('picks') > 1 }} or not kinds.kind_has_items)

)

select
    task_id,
    environment,
    customer_id,
    favorite_category_number,
    coalesce(due_on <= {{ today() }}, true) as is_due,
    row_number() over (partition by task_id order by {{ weekly_draw(['customer_id']) }}) as deal_order

from reachable

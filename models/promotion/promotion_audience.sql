{{ config(enabled=uses('promotions'), meta={'primary_key': ['task_id', 'customer_id']}) }}

with

held_back as (

    -- A push also waits after a mail that failed or is in doubt, and after one to another id at the same address.
    select
        environment,
        address_hash,
        max(push_day) as last_tried_on

    from {{ ref('stg_ledger__deliveries') }}
    where
        status <> 'deferred'
        and not is_timely
        and push_day > {{ add_days(
            today(), '-(select max(paced.cooldown_days) from ' ~ ref('mail_audience') ~ ' as paced)'
        ) }}
        and (status not in ('sent', 'held_out') or address_hash in (
            select present.address_hash from {{ ref('present_addresses') }} as present
            where present.is_placeholder
        ))
    group by environment, address_hash

),

reachable as (

    select
        tasks.task_id,
        tasks.environment,
        tasks.next_mail_day,
        audience.customer_id,
        audience.favorite_category_number,
        case when tasks.environment = 'prod' then audience.due_on else audience.prepub_due_on end as due_on,
        {{ add_days('held_back.last_tried_on', 'audience.cooldown_days') }} as held_back_until

    from {{ ref('traffic_tasks') }} as tasks
    cross join {{ ref('mail_audience') }} as audience
    inner join {{ ref('shop_customers') }} as customers on audience.customer_id = customers.customer_id
    {% if uses('kinds') %}
        inner join {{ ref('promotion_room') }} as room
            on tasks.next_mail_day = room.next_mail_day and audience.customer_id = room.customer_id
    {% endif %}
    left join held_back on tasks.environment = held_back.environment and customers.address_hash = held_back.address_hash
    left join {{ ref('traffic_task_customers') }} as chosen
        on tasks.task_id = chosen.task_id and audience.customer_id = chosen.customer_id
    where
        not audience.is_held_out
        {% if uses('returning') %}
            and not exists (
                select 1 from {{ ref('resting_customers') }} as resting
                where resting.customer_id = audience.customer_id and resting.picks_due_on > tasks.next_mail_day
            )
        {% endif %}
        and (tasks.audience = 'everyone' or chosen.customer_id is not null)

)

select
    task_id,
    environment,
    customer_id,
    favorite_category_number,
    coalesce(due_on <= next_mail_day, true) and coalesce(held_back_until <= next_mail_day, true) as is_due,
    row_number() over (partition by task_id order by {{ weekly_draw(['customer_id']) }}) as deal_order

from reachable

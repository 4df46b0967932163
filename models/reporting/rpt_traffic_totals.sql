{{ config(enabled=uses('promotions')) }}

with

totals as (

    select
        quotas.environment,
        quotas.task,
        quotas.kind,
        quotas.event,
        quotas.target,
        quotas.period_starts_on,
        quotas.period_ends_on,
        quotas.has_mail,
        quotas.next_mail_day,
        count(*) as quotas,
        count(case when quotas.shortfall > 0 then 1 end) as quotas_short,
        sum(quotas.goal) as goal,
        -- One item's surplus does not make up for another's lack.
        sum(least({{ as_double('quotas.achieved') }}, {{ as_double('ceil(quotas.goal)') }})) as achieved,
        sum(pace.due_by_now) as due_by_now,
        {{ as_integer('sum(quotas.shortfall)') }} as shortfall,
        -- A task stands as the worst of its quotas.
        case
            {% for standing in ['not_begun', 'missed', 'behind', 'no_mail', 'under_way', 'on_pace'] %}
                when count(case when pace.standing = '{{ standing }}' then 1 end) > 0 then '{{ standing }}'
            {% endfor %}
            else 'met'
        end as standing

    from {{ ref('rpt_traffic_tasks') }} as quotas
    inner join {{ ref('rpt_traffic_pace') }} as pace
        on quotas.environment = pace.environment and quotas.task = pace.task and quotas.place = pace.place
    group by
        quotas.environment, quotas.task, quotas.kind, quotas.event, quotas.target, quotas.period_starts_on,
        quotas.period_ends_on, quotas.has_mail, quotas.next_mail_day

),

sales as (

    select
        tasks.task_id,
        count(*) as purchases,
        sum(purchases.amount) as revenue

    from {{ ref('rpt_attributed_purchases') }} as purchases
    inner join {{ ref('traffic_task_items') }} as items on purchases.item_id = items.item_id
    inner join {{ ref('traffic_tasks') }} as tasks on items.task_id = tasks.task_id
    inner join {{ ref('traffic_periods') }} as periods on tasks.task_id = periods.task_id and periods.is_current
    left join {{ ref('traffic_task_customers') }} as audience
        on tasks.task_id = audience.task_id and purchases.customer_id = audience.customer_id
    where
        tasks.environment = 'prod'
        and purchases.push_day between periods.starts_on and periods.ends_on
        and (tasks.audience = 'everyone' or audience.customer_id is not null)
    group by tasks.task_id

)

select
    totals.*,
    tasks.ends_on < {{ today() }} as has_ended,
    coalesce(sales.purchases, 0) as purchases,
    coalesce(sales.revenue, 0) as revenue

from totals
inner join {{ ref('traffic_tasks') }} as tasks on totals.environment = tasks.environment and totals.task = tasks.task
left join sales on tasks.task_id = sales.task_id

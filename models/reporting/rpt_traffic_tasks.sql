{{ config(enabled=uses('promotions')) }}

with

quota_items as (

    select
        quota_id,
        min(item_id) as item_id,
        count(case when is_available then 1 end) as available_items

    from {{ ref('traffic_task_items') }}
    group by quota_id

),

supply as (

    select
        claims.quota_id,
        count(distinct claims.customer_id) as eligible_customers,
        count(allotment.item_id) as allotted

    from {{ ref('promotion_claims') }} as claims
    left join {{ ref('promotion_allotment') }} as allotment
        on
            claims.environment = allotment.environment
            and claims.customer_id = allotment.customer_id
            and claims.item_id = allotment.item_id
    group by claims.quota_id

),

progress as (

    select
        tasks.*,
        case when tasks.per = 'item' then quota_items.item_id end as item_id,
        periods.starts_on as period_starts_on,
        periods.ends_on as period_ends_on,
        periods.has_mail,
        coalesce(quotas.goal, tasks.target) as goal,
        coalesce(quotas.achieved, 0) as achieved,
        coalesce(supply.allotted, 0) as allotted,
        coalesce(supply.eligible_customers, 0) as eligible_customers,
        quota_items.available_items,
        needs.due_customers,
        needs.exposures_needed,
        -- What will still be missing after the next day with mail, in the task's own event.
        case
            when periods.starts_on > {{ today() }} or not periods.has_mail then 0
            when needs.quota_id is null then coalesce(quotas.goal - quotas.achieved, tasks.target)
            when needs.exposures_needed = 0 then 0
            when tasks.event = 'expose' then needs.exposures_needed - coalesce(supply.allotted, 0)
            else (quotas.goal - quotas.achieved) * (1 - coalesce(supply.allotted, 0) / quotas.remaining)
        end as missing

    from {{ ref('traffic_tasks') }} as tasks
    inner join {{ ref('traffic_periods') }} as periods on tasks.task_id = periods.task_id
    left join {{ ref('traffic_quotas') }} as quotas
        on tasks.task_id = quotas.task_id and periods.starts_on = quotas.starts_on
    left join quota_items on quotas.quota_id = quota_items.quota_id
    -- On a day off, the plan may be for a later period.
    left join {{ ref('promotion_needs') }} as needs
        on quotas.quota_id = needs.quota_id and quotas.starts_on = needs.starts_on
    left join supply on needs.quota_id = supply.quota_id
    where periods.is_current

),

outlook as (

    select
        *,
        greatest({{ rounded_up('missing') }}, 0) as shortfall

    from progress

)

select
    outlook.environment,
    outlook.task,
    outlook.item_id,
    items.title,
    outlook.kind,
    outlook.event,
    outlook.target,
    outlook.period_starts_on,
    outlook.period_ends_on,
    outlook.has_mail,
    outlook.next_mail_day,
    outlook.goal,
    outlook.achieved,
    outlook.allotted,
    outlook.shortfall,
    case
        when outlook.shortfall = 0 then null
        when outlook.available_items is null then 'no item meets the condition'
        when outlook.period_ends_on < {{ today() }} then 'the task has ended'
        when outlook.period_ends_on < outlook.next_mail_day then 'no day with mail is left'
        when outlook.available_items = 0 then 'not available'
        when outlook.due_customers = 0 then 'nobody in the audience is due'
        when outlook.due_customers < outlook.exposures_needed then 'too few in the audience are due'
        when outlook.eligible_customers < outlook.exposures_needed then 'too few have not bought or been mailed it'
        else 'other promotions or caps leave too few slots'
    end as cause,
    row_number() over (
        partition by outlook.environment, outlook.task
        order by outlook.shortfall desc, outlook.achieved asc, outlook.item_id asc
    ) as place

from outlook
left join {{ ref('shop_items') }} as items on outlook.item_id = items.item_id

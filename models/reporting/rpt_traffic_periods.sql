{{ config(enabled=uses('promotions')) }}

select
    tasks.environment,
    tasks.task,
    quotas.starts_on,
    quotas.ends_on,
    sum(quotas.goal) as goal,
    -- One item's surplus does not make up for another's lack.
    sum(least({{ as_double('quotas.achieved') }}, {{ as_double('ceil(quotas.goal)') }})) as achieved,
    -- The site may meet a goal on a day without mail, but such a day is never missed.
    case
        when count(case when quotas.achieved < floor(quotas.goal + 0.5e0) then 1 end) = 0 then true
        when quotas.has_mail then false
    end as was_met

from {{ ref('traffic_quotas') }} as quotas
inner join {{ ref('traffic_tasks') }} as tasks on quotas.task_id = tasks.task_id
where quotas.is_past
group by tasks.environment, tasks.task, quotas.starts_on, quotas.ends_on, quotas.has_mail
-- A task without dates was not missed in the time before any mail.
having
    sum(quotas.achieved) > 0
    or quotas.ends_on >= (select min(mail.push_day) from {{ ref('customer_deliveries') }} as mail)

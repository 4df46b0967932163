{{ config(enabled=uses('promotions')) }}

select
    environment,
    task,
    kind,
    event,
    target,
    period_starts_on,
    period_ends_on,
    has_mail,
    next_mail_day,
    count(*) as quotas,
    count(case when shortfall > 0 then 1 end) as quotas_short,
    sum(goal) as goal,
    -- One item's surplus does not make up for another's lack.
    sum(least({{ as_double('achieved') }}, {{ as_double('ceil(goal)') }})) as achieved,
    {{ as_integer('sum(shortfall)') }} as shortfall

from {{ ref('rpt_traffic_tasks') }}
group by environment, task, kind, event, target, period_starts_on, period_ends_on, has_mail, next_mail_day

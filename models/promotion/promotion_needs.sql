{{ config(enabled=uses('promotions'), meta={'primary_key': ['quota_id']}) }}

with

due as (

    select
        task_id,
        count(*) as customers

    from {{ ref('promotion_audience') }}
    where is_due
    group by task_id

)

-- A share also claims its part of the mail that is about to go out.
select
    quotas.quota_id,
    quotas.starts_on,
    quotas.is_cap,
    coalesce(due.customers, 0) as due_customers,
    {{ as_integer(
        'greatest(floor(quotas.remaining + quotas.share * coalesce(due.customers, 0) * '
        ~ setting('picks') ~ ' + 0.5e0), 0)'
    ) }} as exposures_needed

from {{ ref('traffic_quotas') }} as quotas
inner join {{ ref('traffic_tasks') }} as tasks on quotas.task_id = tasks.task_id
left join due on quotas.task_id = due.task_id
where tasks.next_mail_day between quotas.starts_on and quotas.ends_on

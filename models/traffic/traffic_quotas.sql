{{ config(enabled=uses('traffic'), meta={'primary_key': ['quota_id', 'starts_on']}) }}

{# How many exposures a click or a like is taken to need, until a task's own counts say otherwise. #}
{% set exposures_per_response = 10 %}

with

audience_exposures as (

    select
        task_id,
        starts_on,
        sum(exposures) as exposures

    from {{ ref('traffic_counts') }}
    group by task_id, starts_on

),

progress as (

    select
        items.task_id,
        items.quota_id,
        periods.starts_on,
        {{ as_integer('coalesce(sum(counts.exposures), 0)') }} as exposures,
        {{ as_integer('coalesce(sum(counts.achieved), 0)') }} as achieved

    from {{ ref('traffic_task_items') }} as items
    inner join {{ ref('traffic_periods') }} as periods on items.task_id = periods.task_id
    left join {{ ref('traffic_counts') }} as counts
        on items.task_id = counts.task_id and periods.starts_on = counts.starts_on and items.item_id = counts.item_id
    group by items.task_id, items.quota_id, periods.starts_on

),

goals as (

    select
        progress.*,
        tasks.environment,
        tasks.event,
        tasks.logic,
        tasks.audience = 'everyone' as is_for_everyone,
        case when tasks.kind = 'share' then tasks.target else 0e0 end as share,
        tasks.target * case when tasks.kind = 'share' then coalesce(audience_exposures.exposures, 0) else 1 end as goal

    from progress
    inner join {{ ref('traffic_tasks') }} as tasks on progress.task_id = tasks.task_id
    left join audience_exposures
        on progress.task_id = audience_exposures.task_id and progress.starts_on = audience_exposures.starts_on

)

select
    goals.environment,
    goals.task_id,
    goals.quota_id,
    goals.starts_on,
    periods.ends_on,
    periods.is_current,
    periods.is_past,
    periods.is_running,
    periods.has_mail,
    goals.goal,
    goals.achieved,
    -- In exposures, which is all that a mail can give. Clicks and likes take as many each as they have so far;
    -- the next build asks again for what is still missing.
    case
        when not periods.has_mail then 0
        when goals.event = 'expose' then goals.goal - goals.achieved
        else ceil(
            (goals.goal - goals.achieved) * (goals.exposures + {{ exposures_per_response }}) / (goals.achieved + 1)
        )
    end as remaining,
    case when periods.has_mail then goals.share else 0e0 end as share,
    goals.logic = 'exactly' and (goals.event = 'expose' or goals.achieved >= goals.goal) as is_cap,
    goals.is_for_everyone,
    ledger.counted_through

from goals
inner join {{ ref('traffic_periods') }} as periods
    on goals.task_id = periods.task_id and goals.starts_on = periods.starts_on
cross join {{ ref('ledger_position') }} as ledger

{{ config(meta={'primary_key': ['task_id', 'starts_on']}) }}

with

days as (

    -- A mart may serve for some days after its own, so those days get their quotas now.
    {% for ahead in range(setting('max_build_age_days') + 1) %}
        select
            {{ today(ahead) }} as real_day,
            {{ ahead }} as days_ahead
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

task_days as (

    -- A task that has ended shows its last period, and one that has not begun its first.
    select
        tasks.*,
        days.days_ahead,
        least(greatest(days.real_day, tasks.starts_on), tasks.ends_on) as task_day

    from {{ ref('traffic_tasks') }} as tasks
    cross join days

),

periods as (

    select
        task_id,
        days_ahead,
        case period_length
            when 'day' then task_day
            when 'week' then greatest({{ week_start('task_day') }}, starts_on)
            else starts_on
        end as starts_on,
        case period_length
            when 'day' then task_day
            when 'week' then least({{ add_days(week_start('task_day'), 6) }}, ends_on)
            else ends_on
        end as ends_on

    from task_days

)

select
    task_id,
    starts_on,
    ends_on,
    min(days_ahead) = 0 as is_current,
    {{ today() }} between starts_on and ends_on as is_running

from periods
group by task_id, starts_on, ends_on

{{ config(enabled=uses('traffic'), meta={'primary_key': ['task_id', 'starts_on']}) }}

{# How many earlier days or weeks are counted too, for the report. #}
{% set past_periods = 8 %}

with

days as (

    -- A mart may serve for some days after its own, so those days get their quotas now.
    select
        tasks.task_id,
        {{ as_integer('steps.number') }} - {{ past_periods + 1 }} as steps_ahead,
        case when steps.number <= {{ past_periods }} and tasks.period_length = 'week' then 7 else 1 end as step_days,
        case
            when steps.number <= {{ past_periods }} then least({{ today() }}, tasks.ends_on)
            else {{ today() }}
        end as origin

    from {{ ref('traffic_tasks') }} as tasks
    cross join {{ numbers_up_to(past_periods + 1 + setting('max_build_age_days'), 'steps') }}

    union all

    -- Promotions are planned for the next day with mail, however far off it is.
    select
        task_id,
        {{ days_between(today(), 'next_mail_day') }} as steps_ahead,
        1 as step_days,
        {{ today() }} as origin

    from {{ ref('traffic_tasks') }}

),

task_days as (

    -- A task that has ended shows its last period, and one that has not begun its first.
    select
        tasks.*,
        days.steps_ahead,
        least(
            greatest({{ add_days('days.origin', 'days.steps_ahead * days.step_days') }}, tasks.starts_on), tasks.ends_on
        ) as task_day

    from {{ ref('traffic_tasks') }} as tasks
    inner join days on tasks.task_id = days.task_id

),

periods as (

    select
        task_id,
        environment,
        steps_ahead,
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

),

days_off as (

    {% if uses('days_off') %}
        select calendar_day from {{ ref('days_off') }}
    {% else %}
        {{ no_rows({'calendar_day': 'date'}) }}
    {% endif %}

)

select
    periods.task_id,
    periods.starts_on,
    periods.ends_on,
    min(abs(periods.steps_ahead)) = 0 as is_current,
    max(periods.steps_ahead) < 0 as is_past,
    {{ today() }} between periods.starts_on and periods.ends_on as is_running,
    count(distinct days_off.calendar_day) < 1 + {{ days_between('periods.starts_on', 'periods.ends_on') }} as has_mail

from periods
left join days_off
    on periods.environment = 'prod' and days_off.calendar_day between periods.starts_on and periods.ends_on
group by periods.task_id, periods.starts_on, periods.ends_on

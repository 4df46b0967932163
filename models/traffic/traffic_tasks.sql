{{ config(enabled=uses('traffic'), meta={'primary_key': ['task_id']}) }}

with

tasks as (

    -- The var traffic_tasks as a table. The first select has no rows; it fixes the types.
    {{ no_rows({
        'task_id': 'integer', 'task': 'text', 'environment': 'text', 'kind': 'text', 'target': 'double', 'per': 'text',
        'period_length': 'text', 'logic': 'text', 'event': 'text', 'audience': 'text',
        'starts_on': 'date', 'ends_on': 'date',
    }) }}

    {% for task in traffic_tasks() %}
        union all
        select
            {{ task.task_id }},
            {{ literal(task.name) }},
            '{{ task.environment }}',
            '{{ task.kind }}',
            {{ as_double(task.target) }},
            '{{ task.per }}',
            '{{ task.period }}',
            '{{ task.logic }}',
            '{{ task.event }}',
            '{{ "some" if task.customers else "everyone" }}',
            date '{{ task.starts_on }}',
            date '{{ task.ends_on }}'
    {% endfor %}

),

next_mail as (

    {% if uses('days_off') %}
        -- It goes today, or on a day that follows a day off.
        select min(candidates.calendar_day) as calendar_day

        from (
            select {{ today() }} as calendar_day
            union all
            select {{ add_days('eves.calendar_day', 1) }} from {{ ref('days_off') }} as eves
        ) as candidates
        left join {{ ref('days_off') }} as days_off on candidates.calendar_day = days_off.calendar_day
        where candidates.calendar_day >= {{ today() }} and days_off.calendar_day is null
    {% else %}
        select {{ today() }} as calendar_day
    {% endif %}

)

select
    tasks.*,
    -- A rehearsal is written on any day.
    case when tasks.environment = 'prod' then next_mail.calendar_day else {{ today() }} end as next_mail_day

from tasks
cross join next_mail

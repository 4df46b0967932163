{# The tag is for `--select tag:traffic`, which must find this table, and find it current. #}
{{ config(enabled=uses('days_off'), tags='traffic', meta={'primary_key': ['calendar_day']}) }}

{# The report shows a task's last week and the eight before it, however long ago the task has ended. #}
{% set days_back, days_ahead = 9 * 7, 400 %}
{% set day = add_days('span.first_day', 'steps.number - 1') %}

with

ends as (

    select {{ today() }} as ends_on
    {% for task in traffic_tasks() %}
        union all
        select date '{{ task.ends_on }}'
    {% endfor %}

),

span as (

    select
        {{ add_days('min(ends_on)', -days_back) }} as first_day,
        {{ days_between('min(ends_on)', today()) }} + {{ days_back + 1 + days_ahead }} as day_count

    from ends

),

calendar as (

    select
        {{ day }} as calendar_day,
        {{ as_text(day, 10) }} as written,
        1 + {{ days_between(week_start(day), day) }} as weekday_number

    from span
    cross join {{ numbers_up_to('span.day_count', 'steps') }}

)

select calendar_day

from calendar
where
    false
    {% for off in days_without_mail() %}
        {% if off.kind == 'weekday' %}
            or weekday_number = {{ off.first }}
        {% elif off.kind == 'dates' %}
            or written between '{{ off.first }}' and '{{ off.last }}'
        {% else %}
            or substr(written, 6) between '{{ off.first }}' and '{{ off.last }}'
        {% endif %}
    {% endfor %}

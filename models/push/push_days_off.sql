{{ config(enabled=uses('days_off')) }}

{% set day = add_days(today(), 'ahead.number - 1') %}

with

once as (

    select 1 as one

),

-- As far ahead as a push may use this build.
coming_days as (

    select
        {{ day }} as calendar_day,
        {{ as_text(day, 10) }} as written,
        1 + {{ days_between(week_start(day), day) }} as weekday_number

    from once
    cross join {{ numbers_up_to(setting('max_build_age_days') + 2, 'ahead') }}

)

select calendar_day

from coming_days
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

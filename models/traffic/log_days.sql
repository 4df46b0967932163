{{ config(enabled=uses('traffic'), meta={'primary_key': ['environment', 'log_day']}) }}

with

counted as (

    {% for environment, log in [('prod', ref('stg_logs__behavior')), ('prepub', ref('stg_logs__debug'))] %}
        select
            '{{ environment }}' as environment,
            log_day,
            count(*) as logged_rows

        from {{ log }}
        group by log_day

        {{ 'union all' if not loop.last }}
    {% endfor %}

)

select
    *,
    {{ date_from_digits('log_day') }} as happened_on

from counted

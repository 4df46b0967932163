{{ config(enabled=uses('traffic'), materialized='view') }}

{% for environment, log in [('prod', ref('behavior_events')), ('prepub', ref('debug_events'))] %}
    select
        '{{ environment }}' as environment,
        log_day,
        problem,
        count(*) as row_count

    from {{ log }}
    where problem is not null
    group by log_day, problem

    {{ 'union all' if not loop.last }}
{% endfor %}

select
    kind,
    {% for measure in ['sent', 'tracked', 'clicks', 'purchases', 'unsubscribes'] %}
        {{ as_integer('sum(' ~ measure ~ ')') }} as {{ measure }},
    {% endfor %}
    sum(revenue) as revenue

from {{ ref('rpt_weekly_mail') }}
group by kind

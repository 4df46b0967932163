select
    week_start,
    {% for measure in ['deliveries', 'sent', 'failed', 'in_doubt', 'unsubscribes', 'bounces', 'complaints', 'clicks'] %}
        {{ as_integer('sum(' ~ measure ~ ')') }} as {{ measure }},
    {% endfor %}
    {{ ratio('sum(unsubscribes)', 'sum(sent)') }} as unsubscribe_rate,
    {{ ratio('sum(bounces)', 'sum(deliveries)') }} as bounce_rate,
    {{ ratio('sum(complaints)', 'sum(sent)') }} as complaint_rate

from {{ ref('rpt_weekly_mail') }}
group by week_start

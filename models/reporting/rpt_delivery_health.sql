{# Past these shares of a week's mail, by more than chance explains, the report warns. #}
{% set warnings = [
    ('unsubscribes', 'sent', 0.01), ('bounces', 'deliveries', 0.02), ('refusals', 'deliveries', 0.02),
] %}

select
    week_start,
    {% for measure in [
        'deliveries', 'sent', 'failed', 'in_doubt', 'put_off', 'unsubscribes', 'bounces', 'complaints', 'clicks',
        'refusals', 'tracked', 'purchases',
    ] %}
        {{ as_integer('sum(' ~ measure ~ ')') }} as {{ measure }},
    {% endfor %}
    sum(revenue) as revenue,
    {% for measure, mails, share in warnings %}
        {% set usual = as_double(share) ~ ' * sum(' ~ mails ~ ')' %}
        sum({{ measure }}) > greatest({{ usual }} + 2 * sqrt({{ usual }}), 1) as has_many_{{ measure }},
    {% endfor %}
    {{ ratio('sum(unsubscribes)', 'sum(sent)') }} as unsubscribe_rate,
    {{ ratio('sum(bounces)', 'sum(deliveries)') }} as bounce_rate,
    {{ ratio('sum(refusals)', 'sum(deliveries)') }} as refusal_rate,
    {{ ratio('sum(complaints)', 'sum(sent)') }} as complaint_rate

from {{ ref('rpt_weekly_mail') }}
group by week_start

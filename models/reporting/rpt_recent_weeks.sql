with

weeks as (

    {% for weeks_ago in [0, 1, 2] %}
        {{ 'union all' if not loop.first }}
        select
            {{ weeks_ago }} as weeks_ago,
            {{ week_start(today(-7 * weeks_ago)) }} as week_start
    {% endfor %}

),

last_mails as (

    select
        {{ week_start('push_day') }} as week_start,
        {{ add_days('max(push_day)', setting('attribution_days')) }} as counts_until

    from {{ ref('mail_counts') }}
    where status = 'sent' and push_day > {{ today(-21) }}
    group by {{ week_start('push_day') }}

)

select
    weeks.weeks_ago,
    weeks.week_start,
    {{ add_days('weeks.week_start', 6) }} as week_end,
    {% for measure in ['sent', 'tracked', 'clicks', 'purchases', 'revenue', 'unsubscribes'] %}
        coalesce(health.{{ measure }}, 0) as {{ measure }},
    {% endfor %}
    case when last_mails.counts_until >= {{ today() }} then last_mails.counts_until end as counts_until

from weeks
left join {{ ref('rpt_delivery_health') }} as health on weeks.week_start = health.week_start
left join last_mails on weeks.week_start = last_mails.week_start

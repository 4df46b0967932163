{{ depends_on_those_in_use({
    'campaigns': ['rpt_campaigns'],
    'holdout': ['rpt_lift'],
    'experiment': ['rpt_experiment'],
    'promotions': ['rpt_traffic_totals', 'rpt_traffic_periods'],
}) }}

select
    {{ today() }} as built_on,
    {{ literal(models_in('reporting') | map(attribute='name') | sort | join(' ')) }} as reports,
    {{ setting('simulated_responses') }} as is_simulated,
    {{ setting('attribution_days') }} as attribution_days,
    {{ as_double(setting('holdout')) }} as holdout,
    (select min(counts.push_day) from {{ ref('mail_counts') }} as counts) as first_mail_day,
    (select count(*) from {{ ref('shop_customers') }}) as customers,
    (
        select count(*) from {{ ref('shop_customers') }} as everyone
        where everyone.is_active
    ) as active_customers,
    (select count(*) from {{ ref('customer_value') }}) as ordering_customers,
    (select count(*) from {{ ref('push_audience') }}) as audience,
    count(distinct week_start) as weeks,
    {% for measure in [
        'sent', 'tracked', 'put_off', 'picks', 'clicks', 'scanner_clicks', 'purchases', 'unsubscribes', 'bounces',
        'complaints', 'refusals',
    ] %}
        {{ as_integer('coalesce(sum(' ~ measure ~ '), 0)') }} as {{ measure }},
    {% endfor %}
    coalesce(sum(revenue), 0) as revenue,
    {{ ratio('sum(clicks)', 'sum(tracked)') }} as clicks_per_mail,
    {{ ratio('sum(complaints)', 'sum(sent)') }} as complaint_rate

from {{ ref('rpt_weekly_mail') }}

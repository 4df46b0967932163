{{ config(enabled=uses('experiment')) }}

with

totals as (

    select
        variant,
        count(*) as customers,
        {{ as_integer('sum(mails)') }} as mails,
        {% for measure in ['clicks', 'unsubscribes', 'revenue'] %}
            avg({{ as_double(measure) }}) as {{ measure }}_per_customer,
        {% endfor %}
        min(assigned_at) as began_at

    from {{ ref('rpt_experiment_customers') }}
    group by variant

),

wins as (

    -- A winner is clearly better than each of the others.
    select
        group_name as variant,
        min(case when measure = 'clicks' then case when verdict = 'more' then 1 else 0 end end) = 1 as on_clicks,
        count(case when measure = 'unsubscribes' and verdict <> 'less' then 1 end) = 0 as on_unsubscribes,
        count(case when measure = 'revenue' and verdict <> 'more' then 1 end) = 0 as on_revenue

    from {{ ref('rpt_differences') }}
    where trial = 'experiment'
    group by group_name

)

select
    variants.experiment,
    variants.variant,
    {% for measure in ['clicks', 'unsubscribes', 'revenue'] %}
        totals.{{ measure }}_per_customer,
        coalesce(wins.on_{{ measure }}, false) as wins_on_{{ measure }},
    {% endfor %}
    coalesce(totals.customers, 0) as customers,
    coalesce(totals.mails, 0) as mails,
    totals.began_at

from {{ ref('variant_settings') }} as variants
left join totals on variants.variant = totals.variant
left join wins on variants.variant = wins.variant

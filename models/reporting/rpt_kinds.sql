with

totals as (

    select
        kind,
        {% for measure in ['sent', 'tracked', 'clicks', 'purchases', 'unsubscribes'] %}
            {{ as_integer('sum(' ~ measure ~ ')') }} as {{ measure }},
        {% endfor %}
        sum(revenue) as revenue

    from {{ ref('rpt_weekly_mail') }}
    group by kind

),

lifts as (

    {% if uses('holdout') %}
        select * from {{ ref('rpt_holdout_lifts') }}
    {% else %}
        {{ no_rows({
            'trial': 'text', 'mailed_customers': 'integer', 'held_out_customers': 'integer',
            'lift': 'double', 'lift_low': 'double', 'lift_high': 'double', 'verdict': 'text',
        }) }}
    {% endif %}

)

select
    totals.*,
    lifts.mailed_customers,
    lifts.held_out_customers,
    lifts.lift,
    lifts.lift_low,
    lifts.lift_high,
    coalesce(lifts.verdict, 'no_holdout') as verdict

from totals
left join lifts on lifts.trial = concat('kind:', totals.kind)

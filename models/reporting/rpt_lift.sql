{{ config(enabled=uses('holdout')) }}

-- There is a row even before anybody has been held out.
select
    coalesce(max(mailed_customers), 0) as mailed_customers,
    coalesce(max(held_out_customers), 0) as held_out_customers,
    max(mailed_revenue_per_customer) as mailed_revenue_per_customer,
    max(held_out_revenue_per_customer) as held_out_revenue_per_customer,
    max(lift) as lift,
    max(lift_low) as lift_low,
    max(lift_high) as lift_high,
    {% for figure in ['lift', 'lift_low', 'lift_high'] %}
        max({{ figure }} * mailed_customers) as total_{{ figure }},
    {% endfor %}
    coalesce(max(verdict), 'no_holdout') as verdict,
    coalesce(max(bounded_customers), 0) as bounded_customers,
    (
        select max(bounds.bound) from {{ ref('rpt_bounds') }} as bounds
        where bounds.trial = 'holdout'
    ) as bound,
    (select min(members.assigned_at) from {{ ref('rpt_holdout_customers') }} as members) as began_at

from {{ ref('rpt_holdout_lifts') }}
where trial = 'holdout'

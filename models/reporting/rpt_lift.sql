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
    coalesce(max(verdict), 'no_holdout') as verdict

from {{ ref('rpt_holdout_lifts') }}
where trial = 'holdout'

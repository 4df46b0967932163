{{ config(enabled=uses('holdout'), materialized='view') }}

with

trials as (

    select
        trial,
        coalesce(max(case when group_name = 'mailed' then customers end), 0) as mailed_customers,
        coalesce(max(case when group_name = 'held_out' then customers end), 0) as held_out_customers,
        max(case when group_name = 'mailed' then mean_outcome end) as mailed_revenue_per_customer,
        max(case when group_name = 'held_out' then mean_outcome end) as held_out_revenue_per_customer,
        {{ as_integer('sum(bounded_customers)') }} as bounded_customers

    from {{ ref('rpt_groups') }}
    where trial <> 'experiment'
    group by trial

)

select
    trials.*,
    mailed.difference as lift,
    mailed.low as lift_low,
    mailed.high as lift_high,
    case
        when trials.held_out_customers = 0 then 'no_holdout'
        when mailed.difference is null then 'too_few_buyers'
        when mailed.verdict = 'more' then 'lift'
        when mailed.verdict = 'less' then 'loss'
        else 'cannot_tell'
    end as verdict

from trials
left join {{ ref('rpt_differences') }} as mailed on trials.trial = mailed.trial and mailed.group_name = 'mailed'

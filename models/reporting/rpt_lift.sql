{{ config(enabled=uses('holdout')) }}

with

holdout as (

    select
        coalesce(max(case when group_name = 'mailed' then customers end), 0) as mailed_customers,
        coalesce(max(case when group_name = 'held_out' then customers end), 0) as held_out_customers,
        max(case when group_name = 'mailed' then mean_outcome end) as mailed_revenue_per_customer,
        max(case when group_name = 'held_out' then mean_outcome end) as held_out_revenue_per_customer

    from {{ ref('rpt_groups') }}
    where trial = 'holdout'

)

select
    holdout.*,
    mailed.difference as lift,
    mailed.low as lift_low,
    mailed.high as lift_high,
    case
        when holdout.held_out_customers = 0 then 'no_holdout'
        when mailed.difference is null then 'too_few_buyers'
        when mailed.verdict = 'more' then 'lift'
        when mailed.verdict = 'less' then 'loss'
        else 'cannot_tell'
    end as verdict

from holdout
left join {{ ref('rpt_differences') }} as mailed on mailed.trial = 'holdout' and mailed.group_name = 'mailed'

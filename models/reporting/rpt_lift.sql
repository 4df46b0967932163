{% set fewest_buyers = 30 %}

with

customers as (

    select
        case when not is_held_out then {{ as_double('revenue') }} end as mailed,
        case when is_held_out then {{ as_double('revenue') }} end as held_out

    from {{ ref('rpt_holdout_customers') }}

),

totals as (

    select
        count(mailed) as mailed_customers,
        count(held_out) as held_out_customers,
        least(count(case when mailed > 0 then 1 end), count(case when held_out > 0 then 1 end)) as buyers,
        avg(mailed) as mailed_revenue_per_customer,
        avg(held_out) as held_out_revenue_per_customer,
        sqrt(
            {{ ratio('var_samp(mailed)', 'count(mailed)') }} + {{ ratio('var_samp(held_out)', 'count(held_out)') }}
        ) as standard_error

    from customers

),

estimate as (

    -- Welch's interval. Revenue is skewed and mostly zero, so the degrees of freedom are the smaller group's
    -- buyers, and a handful of buyers gives no interval at all. 1.96 + 2.5 / n is Student's t from 29 up.
    select
        *,
        case
            when buyers >= {{ fewest_buyers }} then mailed_revenue_per_customer - held_out_revenue_per_customer
        end as lift,
        (1.96e0 + {{ ratio('2.5', 'buyers') }}) * standard_error as margin

    from totals

)

select
    mailed_customers,
    held_out_customers,
    mailed_revenue_per_customer,
    held_out_revenue_per_customer,
    lift,
    lift - margin as lift_low,
    lift + margin as lift_high,
    case
        when held_out_customers = 0 then 'no_holdout'
        when lift is null then 'too_few_buyers'
        when lift - margin > 0 then 'lift'
        when lift + margin < 0 then 'loss'
        else 'cannot_tell'
    end as verdict

from estimate

{% set fewest_buyers = 30 %}

with

customers as (

    select
        is_held_out,
        {{ as_double('revenue') }} as revenue,
        avg({{ as_double('revenue') }}) over (partition by is_held_out) as mean_revenue

    from {{ ref('rpt_holdout_customers') }}

),

arms as (

    select
        is_held_out,
        count(*) as customers,
        count(case when revenue > 0 then 1 end) as buyers,
        avg(revenue) as mean_revenue,
        var_samp(revenue) / count(*) as variance_of_mean,
        sum(power(revenue - mean_revenue, 3)) / power(count(*), 3) as third_moment_of_mean

    from customers
    group by is_held_out

),

difference as (

    select
        coalesce(max(case when not is_held_out then customers end), 0) as mailed_customers,
        coalesce(max(case when is_held_out then customers end), 0) as held_out_customers,
        max(case when not is_held_out then mean_revenue end) as mailed_revenue_per_customer,
        max(case when is_held_out then mean_revenue end) as held_out_revenue_per_customer,
        min(buyers) as buyers,
        sqrt(sum(variance_of_mean)) as standard_error,
        coalesce(
            sum(case when is_held_out then -third_moment_of_mean else third_moment_of_mean end)
            / nullif(power(sum(variance_of_mean), 1.5e0), 0),
            0
        ) as skew

    from arms

),

estimate as (

    -- Welch's interval, on the smaller group's buyers: 1.96 + 2.5 / n is Student's t from 29 up.
    -- A small holdout tends to lack its big spenders, which would flatter the mail, so the interval is
    -- moved and widened by the Cornish-Fisher terms for skew at 95%.
    select
        *,
        case
            when buyers >= {{ fewest_buyers }} then mailed_revenue_per_customer - held_out_revenue_per_customer
        end as lift,
        (1.96e0 + {{ ratio('2.5', 'buyers') }}) * (1 + 1.08e0 * skew * skew) * standard_error as margin,
        1.447e0 * skew * standard_error as skew_shift

    from difference

)

select
    mailed_customers,
    held_out_customers,
    mailed_revenue_per_customer,
    held_out_revenue_per_customer,
    lift,
    lift + skew_shift - margin as lift_low,
    lift + skew_shift + margin as lift_high,
    case
        when held_out_customers = 0 then 'no_holdout'
        when lift is null then 'too_few_buyers'
        when lift + skew_shift - margin > 0 then 'lift'
        when lift + skew_shift + margin < 0 then 'loss'
        else 'cannot_tell'
    end as verdict

from estimate

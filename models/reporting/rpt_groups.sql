{{ config(enabled=uses('trials')) }}

with

bounded as (

    -- One huge order or refund would otherwise decide the trial.
    select
        outcomes.trial,
        outcomes.measure,
        outcomes.group_name,
        outcomes.events,
        outcomes.outcome as whole_outcome,
        case
            when abs(outcomes.outcome) > bounds.bound then sign(outcomes.outcome) * bounds.bound
            else outcomes.outcome
        end as outcome,
        case
            when abs(outcomes.earlier_outcome) > bounds.earlier_bound
                then sign(outcomes.earlier_outcome) * bounds.earlier_bound
            else outcomes.earlier_outcome
        end as earlier_outcome

    from {{ ref('rpt_outcomes') }} as outcomes
    left join {{ ref('rpt_bounds') }} as bounds on outcomes.trial = bounds.trial and outcomes.measure = bounds.measure

),

means as (

    select
        trial,
        measure,
        group_name,
        avg(outcome) as mean_outcome,
        avg(earlier_outcome) as mean_earlier_outcome

    from bounded
    group by trial, measure, group_name

),

deviations as (

    select
        outcomes.*,
        means.mean_outcome,
        means.mean_earlier_outcome,
        outcomes.outcome - means.mean_outcome as deviation,
        outcomes.earlier_outcome - means.mean_earlier_outcome as earlier_deviation

    from bounded as outcomes
    inner join means
        on
            outcomes.trial = means.trial
            and outcomes.measure = means.measure
            and outcomes.group_name = means.group_name

),

slopes as (

    -- Who spent much before will spend much now, whatever their group. Taking that out leaves less to chance.
    select
        trial,
        measure,
        avg(earlier_outcome) as overall_earlier_outcome,
        case
            when max(abs(earlier_deviation)) > 1e-6
                then sum(deviation * earlier_deviation) / sum(earlier_deviation * earlier_deviation)
            else 0
        end as slope

    from deviations
    group by trial, measure

),

adjusted as (

    select
        deviations.*,
        deviations.mean_outcome
        - slopes.slope * (deviations.mean_earlier_outcome - slopes.overall_earlier_outcome) as adjusted_mean,
        deviations.deviation - slopes.slope * deviations.earlier_deviation as residual

    from deviations
    inner join slopes on deviations.trial = slopes.trial and deviations.measure = slopes.measure

)

select
    trial,
    measure,
    group_name,
    count(*) as customers,
    count(case when events > 0 then 1 end) as responders,
    {{ as_integer('sum(events)') }} as events,
    count(case when outcome <> whole_outcome then 1 end) as bounded_customers,
    avg(whole_outcome) as mean_outcome,
    max(adjusted_mean) as adjusted_mean,
    var_samp(residual) / count(*) as variance_of_mean,
    sum(power(residual, 3)) / power(count(*), 3) as third_moment_of_mean

from adjusted
group by trial, measure, group_name

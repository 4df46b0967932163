{{ config(enabled=uses('trials')) }}

{# The chance that a trial ever claims anything by luck, however often it is looked at. #}
{% set false_claims = 0.05 %}
{# The intervals are at their tightest from about ten times this many orders, clicks or unsubscribes. #}
{% set tuning_events = 100 %}
{# With fewer buyers to expect in the smaller group, a mean is too far from the bell curve to be trusted. #}
{% set fewest_responders = 30 %}

with

pairs as (

    select
        one.trial,
        one.measure,
        one.group_name,
        other.group_name as other_group_name,
        one.adjusted_mean - other.adjusted_mean as difference,
        sqrt(one.variance_of_mean + other.variance_of_mean) as standard_error,
        coalesce(
            (one.third_moment_of_mean - other.third_moment_of_mean)
            / nullif(power(one.variance_of_mean + other.variance_of_mean, 1.5e0), 0),
            0
        ) as skew,
        (one.responders + other.responders)
        * {{ ratio('least(one.customers, other.customers)', 'one.customers + other.customers') }} as responders,
        {{ ratio('greatest(one.events + other.events, 1)', tuning_events) }} as evidence,
        -- All comparisons of a trial share its chance of a false claim. Each stands here in both directions.
        {{ ratio(2 * false_claims, 'count(*) over (partition by one.trial)') }} as alpha

    from {{ ref('rpt_groups') }} as one
    inner join {{ ref('rpt_groups') }} as other
        on one.trial = other.trial and one.measure = other.measure and one.group_name <> other.group_name

),

bounds as (

    -- Robbins's normal mixture bound, where one look would have 1.96.
    select
        *,
        sqrt((1 + 1 / evidence) * ln((1 + evidence) / (alpha * alpha))) as z

    from pairs

),

intervals as (

    -- Widened as Student's t is. A small group tends to lack its big spenders, so the interval is also
    -- moved and widened by the Cornish-Fisher terms for skew.
    select
        *,
        difference + (2 * z * z + 1) / 6 * skew * standard_error as middle,
        z * standard_error
        * (1 + {{ ratio('z * z + 1', '4 * responders') }})
        * (1 + (z * z + 3) * (z * z - 1) / 18 * skew * skew) as margin,
        responders >= {{ fewest_responders }} as has_enough

    from bounds

)

select
    trial,
    measure,
    group_name,
    other_group_name,
    case when has_enough then difference end as difference,
    case when has_enough then middle - margin end as low,
    case when has_enough then middle + margin end as high,
    case
        when not has_enough then 'too_few'
        when middle - margin > 0 then 'more'
        when middle + margin < 0 then 'less'
        else 'cannot_tell'
    end as verdict,
    -- By one ordinary look, which is too little for a claim and enough for caution.
    case
        when difference > 1.64e0 * standard_error then 'more'
        when difference < -1.64e0 * standard_error then 'less'
    end as leaning

from intervals

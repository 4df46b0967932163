{{ config(enabled=uses('experiment')) }}

{# A gain that has not shown after so many days is too small for this shop to find. #}
{% set longest_days = 182 %}

with

totals as (

    select
        variant,
        count(*) as customers,
        {{ as_integer('sum(mails)') }} as mails,
        {{ as_integer('sum(unsubscribes)') }} as unsubscribes,
        {% for measure in ['clicks', 'unsubscribes', 'revenue'] %}
            avg({{ as_double(measure) }}) as {{ measure }}_per_customer,
        {% endfor %}
        min(assigned_at) as began_at

    from {{ ref('rpt_experiment_customers') }}
    group by variant

),

baseline as (

    -- The mail as it is, or else the first variant.
    select variant from {{ ref('variant_settings') }}
    order by case when changes is null then 0 else 1 end, variant_number
    limit 1

),

comparisons as (

    select
        *,
        case when measure = 'unsubscribes' then 'less' else 'more' end as better,
        case when measure = 'unsubscribes' then 'more' else 'less' end as worse

    from {{ ref('rpt_differences') }}
    where trial = 'experiment'

),

wins as (

    -- A winner is clearly better than each of the others.
    select
        {% for measure in ['clicks', 'unsubscribes', 'revenue'] %}
            min(case when measure = '{{ measure }}' then case when verdict = better then 1 else 0 end end) = 1
                as on_{{ measure }},
        {% endfor %}
        group_name as variant

    from comparisons
    group by group_name

),

against_baseline as (

    select
        comparisons.group_name as variant,
        count(case when comparisons.verdict = comparisons.better then 1 end) > 0 as has_gain,
        count(case when comparisons.verdict = comparisons.worse then 1 end) > 0 as has_loss,
        count(case when comparisons.leaning = comparisons.worse then 1 end) > 0 as has_doubt

    from comparisons
    inner join baseline on comparisons.other_group_name = baseline.variant
    -- Fewer clicks do not matter where the variant earns clearly more.
    where
        comparisons.measure <> 'clicks'
        or not exists (
            select 1 from comparisons as revenue
            where
                revenue.group_name = comparisons.group_name
                and revenue.other_group_name = baseline.variant
                and revenue.measure = 'revenue'
                and revenue.verdict = 'more'
        )
    group by comparisons.group_name

)

select
    variants.experiment,
    variants.variant,
    variants.changes,
    {% for measure in ['clicks', 'unsubscribes', 'revenue'] %}
        totals.{{ measure }}_per_customer,
        coalesce(wins.on_{{ measure }}, false) as wins_on_{{ measure }},
    {% endfor %}
    coalesce(totals.customers, 0) as customers,
    coalesce(totals.mails, 0) as mails,
    coalesce(totals.unsubscribes, 0) as unsubscribes,
    totals.began_at,
    coalesce(against_baseline.has_loss, false) as has_loss,
    case
        when variants.variant = baseline.variant then 'baseline'
        when against_baseline.has_loss then 'stop'
        when against_baseline.has_gain and not against_baseline.has_doubt then 'switch'
        when {{ days_between('totals.began_at', today()) }} > {{ longest_days }} then 'stop'
        else 'wait'
    end as advice

from {{ ref('variant_settings') }} as variants
cross join baseline
left join totals on variants.variant = totals.variant
left join wins on variants.variant = wins.variant
left join against_baseline on variants.variant = against_baseline.variant

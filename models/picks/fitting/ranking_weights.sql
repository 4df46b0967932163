{# By how much a usual difference in a signal must change the chance of a purchase, to count and to count a lot. #}
{% set some_effect, large_effect = 0.05, 0.25 %}

with

fitted as (

    select
        settings.*,
        -- Four decimals, which all engines agree on.
        floor(solved.coefficient * 1e4 + 0.5e0) / 1e4 as weight,
        solved.coefficient * sqrt({{ ratio('squares.sum_of_products', 'totals.candidates') }}) as effect,
        totals.customers as practice_customers,
        totals.purchases as practice_purchases

    from {{ ref('signal_settings') }} as settings
    inner join {{ ref('solved_equations') }} as solved on settings.signal_number = solved.equation and solved.term = 0
    left join {{ ref('practice_sums') }} as squares
        on settings.signal_number = squares.one_term and settings.signal_number = squares.other_term
    cross join {{ ref('practice_totals') }} as totals

)

select
    signal_name,
    weight,
    default_weight,
    usual_value,
    pinned_weight is not null as is_pinned,
    meaning,
    case
        when practice_purchases = 0 then 'is untried'
        when effect >= {{ large_effect }} then 'counts a lot'
        when effect >= {{ some_effect }} then 'counts'
        when effect <= -{{ some_effect }} then 'counts against it'
        else 'hardly counts'
    end as verdict,
    reason_kind,
    signal_number,
    practice_customers,
    practice_purchases

from fitted

{# The defaults count as much as so many purchases in the practice. #}
{% set purchases_behind_defaults = 25 %}
{# Below this many they count for more still, as a few purchases come from very few baskets. #}
{% set few_purchases = 1200 %}
{# For a signal that does not vary, and so keeps its default. #}
{% set least_variation = 0.000001 %}

with

signals as (

    select
        settings.*,
        {{ purchases_behind_defaults }} * greatest(1, {{ ratio(few_purchases, 'greatest(totals.purchases, 1)') }})
        * greatest(coalesce(squares.sum_of_products, 0), {{ as_double(least_variation) }}) as pull_to_default

    from {{ ref('signal_settings') }} as settings
    cross join {{ ref('practice_totals') }} as totals
    left join {{ ref('practice_sums') }} as squares
        on settings.signal_number = squares.one_term and settings.signal_number = squares.other_term

),

terms as (

    select 0 as term
    union all
    select signal_number as term from {{ ref('signal_settings') }}

)

-- The normal equations of least squares, one for each signal. Term 0 is the right-hand side.
-- The outcome is measured against the mean chance of a purchase, so that weights mean the same in any shop.
select
    signals.signal_number as equation,
    terms.term,
    case
        when signals.pinned_weight is not null
            then case terms.term when 0 then signals.pinned_weight when signals.signal_number then 1 else 0 end
        when terms.term = 0
            then
                totals.candidates * coalesce(sums.sum_of_products, 0)
                + signals.pull_to_default * signals.default_weight
        else
            totals.purchases * coalesce(sums.sum_of_products, 0)
            + case when terms.term = signals.signal_number then signals.pull_to_default else 0 end
    end as coefficient,
    0 as solved_through

from signals
cross join terms
cross join {{ ref('practice_totals') }} as totals
left join {{ ref('practice_sums') }} as sums on signals.signal_number = sums.one_term and terms.term = sums.other_term

{# Term 0 is the outcome, and the others are the signals by their numbers. #}
{% set terms = ['was_bought'] + signal_names() %}
{% set numbers = range(terms | length) | list %}

with

deviations as (

    -- Picks compete within one mail, so each value is taken against the mean of that customer's candidates.
    select
        {% for name in terms %}
            {{ against_customers_mean(name) }} as term_{{ loop.index0 }},
        {% endfor %}
        customer_id

    from {{ ref('practice_outcomes') }}

),

sums as (

    select
        {% for one in numbers %}
            {% for other in numbers[one:] %}
                sum(term_{{ one }} * term_{{ other }}) as sum_{{ one }}_{{ other }},
            {% endfor %}
        {% endfor %}
        count(*) as candidates

    from deviations

),

terms as (

    select 0 as term
    union all
    select signal_number as term from {{ ref('signal_settings') }}

)

select
    one.term as one_term,
    other.term as other_term,
    case 100 * least(one.term, other.term) + greatest(one.term, other.term)
        {% for one in numbers %}
            {% for other in numbers[one:] %}
                when {{ 100 * one + other }} then sums.sum_{{ one }}_{{ other }}
            {% endfor %}
        {% endfor %}
    end as sum_of_products

from sums
cross join terms as one
cross join terms as other

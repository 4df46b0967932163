{# Term 0 is the outcome, and the others are the signals by their numbers. #}
{% set terms = ['was_bought'] + signal_names() %}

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

terms as (

    select 0 as term
    union all
    select signal_number as term from {{ ref('signal_settings') }}

)

select
    one.term as one_term,
    other.term as other_term,
    sum(
        {% for alias in ['one', 'other'] %}
            case {{ alias }}.term
                {% for name in terms %}
                    when {{ loop.index0 }} then deviations.term_{{ loop.index0 }}
                {% endfor %}
            end {{ '*' if loop.first }}
        {% endfor %}
    ) as sum_of_products

from deviations
cross join terms as one
cross join terms as other
group by one.term, other.term

{{ config(materialized='iterated', meta={'starts_from': 'weight_equations', 'max_rounds': 50}) }}

-- One step of Gauss-Jordan elimination: the next equation takes its own term out of all others.
-- It is repeated, with its result in place of weight_equations, until each equation holds one weight alone.
select
    cell.equation,
    cell.term,
    case
        when diagonal.equation is null then cell.coefficient
        when diagonal.equation = cell.equation then cell.coefficient / diagonal.coefficient
        else cell.coefficient - same_equation.coefficient * same_term.coefficient / diagonal.coefficient
    end as coefficient,
    coalesce(diagonal.equation, cell.solved_through) as solved_through

from {{ ref('weight_equations') }} as cell
left join {{ ref('weight_equations') }} as diagonal
    on cell.solved_through + 1 = diagonal.equation and diagonal.equation = diagonal.term
left join {{ ref('weight_equations') }} as same_equation
    on cell.equation = same_equation.equation and diagonal.term = same_equation.term
left join {{ ref('weight_equations') }} as same_term
    on diagonal.equation = same_term.equation and cell.term = same_term.term

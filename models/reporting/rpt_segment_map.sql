{% set recency_cells, spend_cells = 24, 20 %}

-- Customers in cells of recency and spend, so that the picture has a bounded size and singles nobody out by id.
select
    worth.segment,
    count(*) as customers,
    avg({{ as_double('worth.recency_days') }}) as recency_days,
    avg({{ as_double('worth.frequency') }}) as frequency,
    avg({{ as_double('worth.monetary') }}) as monetary

from {{ ref('customer_value') }} as worth
inner join {{ ref('customer_scores') }} as scores on worth.customer_id = scores.customer_id
where worth.recency_days is not null
group by
    worth.segment,
    floor(scores.scaled_recency * {{ recency_cells }}),
    floor(sqrt(scores.scaled_monetary) * {{ spend_cells }})

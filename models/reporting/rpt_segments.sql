select
    segment,
    count(*) as customers,
    avg({{ as_double('recency_days') }}) as recency_days,
    avg({{ as_double('frequency') }}) as frequency,
    avg({{ as_double('monetary') }}) as monetary,
    avg(ahp_score) as ahp_score

from {{ ref('customer_value') }}
group by segment

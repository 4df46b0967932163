-- With a consistency ratio of 0.1 or more, the judgments disagree too much to give weights.
select distinct
    comparisons.as_typed as judgment,
    round(weights.consistency_ratio, 3) as consistency_ratio,
    'must be under 0.1: monetary to recency should be near monetary to frequency times frequency to recency' as advice

from {{ ref('ahp_weights') }} as weights
cross join {{ ref('ahp_comparisons') }} as comparisons
where weights.consistency_ratio >= 0.1e0

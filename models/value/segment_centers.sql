{{ config(materialized='iterated', meta={'starts_from': 'segment_starts', 'max_rounds': 300}) }}

-- One round of Lloyd's k-means. It is repeated, with its result in place of segment_starts, until no center moves.
select
    centers.center_number,
    {{ whole_mean('points.r') }} as r,
    {{ whole_mean('points.f') }} as f,
    {{ whole_mean('points.m') }} as m

from {{ ref('customer_scores') }} as points
cross join {{ ref('segment_starts') }} as centers
where {{ is_nearest_center('points', 'centers', ref('segment_starts')) }}
group by centers.center_number

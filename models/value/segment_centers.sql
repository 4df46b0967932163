{{ config(materialized='iterated', meta={'starts_from': 'segment_starts', 'max_rounds': 300}) }}

-- One round of Lloyd's k-means. It is repeated, with its result in place of segment_starts, until no center moves.
with

assignments as (

    select
        points.r,
        points.f,
        points.m,
        {{ nearest_center('points', 'centers') }} as center_number

    from {{ ref('customer_scores') }} as points
    cross join {{ ref('segment_starts') }} as centers
    group by points.customer_id, points.r, points.f, points.m

)

select
    center_number,
    {{ whole_mean('r') }} as r,
    {{ whole_mean('f') }} as f,
    {{ whole_mean('m') }} as m

from assignments
group by center_number

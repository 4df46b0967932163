{{ config(meta={'primary_key': ['customer_id']}) }}

with

assignments as (

    select
        points.customer_id,
        points.ahp_score,
        centers.center_number

    from {{ ref('customer_scores') }} as points
    cross join {{ ref('segment_centers') }} as centers
    where {{ is_nearest_center('points', 'centers', ref('segment_centers')) }}

),

ranked_centers as (

    -- The score is linear, so a center's score is the mean of its customers'.
    select
        center_number,
        row_number() over (order by avg(ahp_score) desc, center_number asc) as place,
        count(*) over () as last_place

    from assignments
    group by center_number

),

segments as (

    select
        center_number,
        case
            when last_place = 1 then 'regular'
            when place = 1 then 'high'
            when place = last_place then 'low'
            when place = 2 then 'regular'
            else concat('regular_', {{ as_text('place - 1', 2) }})
        end as segment

    from ranked_centers

)

select
    rfm.customer_id,
    rfm.recency_days,
    rfm.frequency,
    rfm.monetary,
    segments.segment,
    assignments.ahp_score,
    rank() over (partition by assignments.center_number order by assignments.ahp_score desc) as segment_rank,
    stages.stage,
    stages.rhythm_days,
    cast(rfm.first_ordered_at as date) as first_ordered_on,
    cast(rfm.last_ordered_at as date) as last_ordered_on

from assignments
inner join segments on assignments.center_number = segments.center_number
inner join {{ ref('customer_rfm') }} as rfm on assignments.customer_id = rfm.customer_id
inner join {{ ref('customer_stages') }} as stages on assignments.customer_id = stages.customer_id

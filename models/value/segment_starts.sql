-- Where k-means starts: the distinct customers, from least to most valuable, cut into k equal slices.
with

points as (

    select distinct
        r,
        f,
        m

    from {{ ref('customer_scores') }}

),

slices as (

    select
        r,
        f,
        m,
        ntile({{ setting('segment_count') }}) over (order by r + f + m, r, f) as center_number

    from points

)

select
    center_number,
    {{ whole_mean('r') }} as r,
    {{ whole_mean('f') }} as f,
    {{ whole_mean('m') }} as m

from slices
group by center_number

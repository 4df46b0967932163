{{ config(enabled=uses('trials')) }}

{# The highest one in a hundred, and at least this many, count as the next highest. #}
{% set fewest_bounded = 2 %}

with

ranked as (

    -- All groups stand in one line, so the bound favors none of them.
    select
        trial,
        measure,
        outcome,
        earlier_outcome,
        row_number() over (partition by trial, measure order by outcome desc) as place,
        count(case when outcome > 0 then 1 end) over (partition by trial, measure) as places,
        row_number() over (partition by trial, measure order by earlier_outcome desc) as earlier_place,
        count(case when earlier_outcome > 0 then 1 end) over (partition by trial, measure) as earlier_places

    from {{ ref('rpt_outcomes') }}
    where outcome > 0 or earlier_outcome > 0

)

select
    trial,
    measure,
    max(
        case when outcome > 0 and place > {{ fewest_bounded }} and 100 * (place - 1) >= places then outcome end
    ) as bound,
    max(
        case
            when
                earlier_outcome > 0
                and earlier_place > {{ fewest_bounded }}
                and 100 * (earlier_place - 1) >= earlier_places
                then earlier_outcome
        end
    ) as earlier_bound

from ranked
group by trial, measure

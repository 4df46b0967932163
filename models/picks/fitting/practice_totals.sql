select
    count(distinct customer_id) as customers,
    count(*) as candidates,
    count(case when was_bought = 1 then 1 end) as purchases

from {{ ref('practice_outcomes') }}

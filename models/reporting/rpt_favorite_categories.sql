select
    category,
    count(*) as customers,
    count(case when tied_categories > 1 then 1 end) as by_tie_break,
    row_number() over (order by count(*) desc, category asc) as place

from {{ ref('customer_favorite_category') }}
group by category

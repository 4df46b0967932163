select *

from offer_verdicts
where customer_id = :customer_id
order by priority, not_before, occasion

select
    verdicts.skip,
    count(*) as customers,
    sum(not audience.is_held_out) as mailable

from verdicts
left join audience on verdicts.customer_id = audience.customer_id
group by verdicts.skip

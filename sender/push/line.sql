-- The verdicts in send order, with all that a mail needs of its reader. Those who are due, or else one customer.
select
    verdicts.*,
    audience.segment,
    audience.favorite_category,
    audience.language,
    audience.locale,
    audience.text_locale,
    audience.is_held_out,
    audience.variant,
    audience.further,
    customers.name,
    customers.email,
    customers.first_name,
    customers.language as own_language,
    customers.is_tracked,
    customers.further as further_in_shop,
    customers.address_hash in (
        select due.address_hash from verdicts as due
        where due.skip is null
        group by due.address_hash
        having count(*) > 1
    ) as shares_address,
    (
        select json_group_array(people.linked_id) from people
        where people.person_id = verdicts.customer_id
    ) as other_ids

from verdicts
left join audience on verdicts.customer_id = audience.customer_id
left join customers on verdicts.customer_id = customers.customer_id
where coalesce(verdicts.customer_id = :customer_id, verdicts.skip is null)
order by verdicts.place, verdicts.is_stuck

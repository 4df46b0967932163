-- The ids under which a purchase bears on somebody's offer: their own, their others, and any at their address.
select customer_id from offers
union
select linked_id as customer_id from people
where person_id in (select offers.customer_id from offers)
union
select customer_id from customers
where address_hash in (
    select readers.address_hash from customers as readers
    inner join offers on readers.customer_id = offers.customer_id
)

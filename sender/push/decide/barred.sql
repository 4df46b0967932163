-- Whoever has left is not mailed at the address that they have now, and nor is any other customer there.
create table barred as
with

have_left as (

    select customer_id from leavers
    union
    select person_id as customer_id from people
    where linked_id in (select leavers.customer_id from leavers)
    union
    select customer_id from spellings
    where spelling_hash in (select suppressed.address_hash from suppressed)

)

select customer_id from have_left
union
select customer_id from customers
where address_hash in (
    select suppressed.address_hash from suppressed
    union
    select theirs.address_hash from customers as theirs
    inner join have_left on theirs.customer_id = have_left.customer_id
)

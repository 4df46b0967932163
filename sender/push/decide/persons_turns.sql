-- A row for each person and recent turn under one of their ids, or at their address.
create table persons_turns as
select
    ids.customer_id,
    turns.kind,
    turns.turn_day,
    turns.hours_ago,
    turns.is_timely,
    turns.has_failed,
    true as is_own,
    -- One that failed holds back only that address.
    not turns.has_failed or turns.address_hash is customers.address_hash as holds_back

from turns
inner join ids on turns.customer_id = ids.linked_id
left join customers on ids.customer_id = customers.customer_id

union all

select
    customers.customer_id,
    turns.kind,
    turns.turn_day,
    turns.hours_ago,
    turns.is_timely,
    turns.has_failed,
    false as is_own,
    true as holds_back

from turns
inner join customers on turns.address_hash = customers.address_hash and turns.customer_id <> customers.customer_id
where (customers.customer_id, turns.customer_id) not in (select people.* from people);

create index turns_by_person on persons_turns (customer_id)

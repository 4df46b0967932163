-- The occasions that each person has had, under any of their ids or at their address.
create table occasions_had as
select
    customer_id,
    kind,
    occasion,
    max(turn_day) as turn_day

from (
    select
        ids.customer_id,
        occasions.kind,
        occasions.occasion,
        occasions.turn_day
    from occasions
    inner join ids on occasions.customer_id = ids.linked_id
    union all
    select
        customers.customer_id,
        occasions.kind,
        occasions.occasion,
        occasions.turn_day
    from occasions
    inner join customers on occasions.address_hash = customers.address_hash
) as theirs
group by customer_id, kind, occasion;

-- When they last had each kind. A timely one that failed counts, or it would be tried again at each push.
create table kinds_had as
select
    customer_id,
    kind,
    max(turn_day) as turn_day

from (
    select
        customer_id,
        kind,
        turn_day
    from persons_turns
    where is_own and kind <> 'picks' and (not has_failed or (is_timely and holds_back))
    union all
    select
        customer_id,
        kind,
        turn_day
    from occasions_had
) as theirs
group by customer_id, kind;

-- Without these, SQLite may go through all of a table for each offer.
create index occasions_by_person on occasions_had (customer_id, kind, occasion);
create index kinds_by_person on kinds_had (customer_id, kind)

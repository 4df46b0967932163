-- The codes that may be given. One with a customer was taken for a mail that did not reach them, and is theirs alone.
create table open_codes as
select
    min(ids.customer_id) as customer_id,  -- an id may lead to several people
    given.kind,
    given.code,
    given.expires_on

from given_codes as given
inner join ids on given.customer_id = ids.linked_id
where
    coalesce(given.expires_on >= :today, true)
    and given.code not in (
        select arrived.code from given_codes as arrived
        where arrived.may_have_arrived
    )
group by given.kind, given.code, given.expires_on

union all

select
    null as customer_id,
    kind,
    code,
    expires_on

from coupons
where coalesce(expires_on >= :today, true) and lower(code) not in (select lower(given.code) from given_codes as given)
order by expires_on nulls last, code;

create index open_codes_by_kind on open_codes (kind, customer_id)

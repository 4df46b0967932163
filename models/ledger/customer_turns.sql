{{ config(meta={'primary_key': ['customer_id']}) }}

-- A mail that failed or is in doubt can be released at any time, so it is left to the push, which sees the ledger live.
select
    customer_id,
    max(case when environment = 'prod' then push_day end) as last_mailed_on,
    max(case when environment = 'prod' and status in ('sent', 'held_out') then push_day end) as cooldown_began_on,
    max(case when environment = 'prepub' then push_day end) as last_rehearsed_on

from {{ ref('turns_by_customer') }}
where status <> 'deferred'
group by customer_id

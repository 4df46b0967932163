{{ config(meta={'primary_key': ['customer_id', 'kind']}) }}

-- A turn in the holdout counts, so that both groups have their turns alike.
select
    customer_id,
    kind,
    max(push_day) as last_mailed_on

from {{ ref('turns_by_customer') }}
where kind <> 'picks' and environment = 'prod' and (may_have_arrived or status = 'held_out')
group by customer_id, kind

{{ config(meta={'primary_key': ['customer_id', 'kind']}) }}

-- A turn in the holdout counts, so that both groups have their turns alike.
select
    customer_id,
    kind,
    max(push_day) as last_mailed_on

from {{ ref('customer_deliveries') }}
where environment = 'prod' and kind <> 'picks' and customer_id is not null and (may_have_arrived or status = 'held_out')
group by customer_id, kind

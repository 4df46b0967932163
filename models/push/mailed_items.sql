{{ config(meta={'primary_key': ['environment', 'customer_id', 'item_id']}) }}

select distinct
    deliveries.environment,
    deliveries.customer_id,
    picks.item_id

from {{ ref('stg_ledger__deliveries') }} as deliveries
inner join {{ ref('stg_ledger__picks') }} as picks on deliveries.delivery_id = picks.delivery_id
where
    deliveries.may_have_arrived
    and deliveries.push_day >= {{ today(-setting('repeat_after_days')) }}
    and deliveries.customer_id is not null
    and picks.item_id is not null

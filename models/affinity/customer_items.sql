{{ config(meta={'primary_key': ['customer_id', 'item_id']}) }}

select {{ many_groups() }}
    customer_id,
    item_id,
    min(case when quantity > 0 then purchased_at end) as first_bought_at,
    max(case when quantity > 0 then purchased_at end) as last_bought_at,
    max(case when quantity > 0 then purchase_id end) as last_purchase_id,
    sum(quantity) <= 0 as was_returned

from {{ ref('customer_consumption') }}
where customer_id is not null and item_id is not null
group by customer_id, item_id
having max(quantity) > 0

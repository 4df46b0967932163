{{ config(meta={'primary_key': ['customer_id', 'item_id']}) }}

select
    customer_id,
    item_id,
    min(purchased_at) as first_bought_at,
    max(purchased_at) as last_bought_at,
    max(purchase_id) as last_purchase_id

from {{ ref('customer_consumption') }}
where quantity > 0 and customer_id is not null and item_id is not null
group by customer_id, item_id

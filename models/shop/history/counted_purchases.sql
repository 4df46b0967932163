{{ config(materialized='view') }}

select
    purchase_id,
    order_id,
    customer_id,
    item_id,
    purchased_at,
    quantity,
    coalesce(amount, 0) as amount

from {{ ref('customer_consumption_history') }}
where verdict is null or verdict = 'purged'

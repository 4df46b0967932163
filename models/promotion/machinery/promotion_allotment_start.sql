{{ config(enabled=uses('promotions'), materialized='view') }}

select
    environment,
    customer_id,
    item_id

from {{ ref('promotion_offers') }}
where false

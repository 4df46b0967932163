select
    purchase_id,
    customer_id,
    item_id

from {{ ref('stg_shopify__order_lines') }}
where not is_cancelled

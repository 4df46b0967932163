select
    purchase_id,
    customer_id,
    item_id

from {{ ref('stg_prestashop__order_lines') }}
where not is_cancelled

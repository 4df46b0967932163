select
    item_id,
    product_type as category_id

from {{ ref('stg_shopify__products') }}
where product_type is not null

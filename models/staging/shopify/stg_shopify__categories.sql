select distinct
    product_type as category_id,
    {{ as_text('null', 120) }} as parent_id,
    product_type as name

from {{ ref('stg_shopify__products') }}
where product_type is not null

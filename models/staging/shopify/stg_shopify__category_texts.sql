{{ config(enabled=setting('shop') == 'shopify' and has_found('pull')) }}

select
    products.product_type as category_id,
    texts.locale as language,
    texts.product_type as name

from {{ exported('shopify_translations', is_optional=true) }} as texts
inner join {{ ref('stg_shopify__products') }} as products
    on {{ as_text('texts.product_id', 32) }} = products.product_number

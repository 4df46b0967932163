select
    products.item_id,
    products.title,
    nullif({{ as_text("concat_ws(' / ', option1_value, option2_value, option3_value)", 255) }}, 'Default Title')
        as variant_title,
    {{ as_text("replace(variants.variant_sku, " ~ literal("'") ~ ", '')", 255) }} as sku,
    variants.variant_price as price,
    variants.variant_compare_at_price as compare_at_price,
    variants.variant_inventory_tracker is null
    or coalesce(lower(variants.variant_inventory_policy), '') in ('continue', 'true')
    or variants.variant_inventory_qty > 0 as is_in_stock

from {{ exported('shopify_products') }} as variants
inner join {{ ref('stg_shopify__products') }} as products on {{ as_text('variants.handle', 255) }} = products.handle
where variants.variant_price is not null

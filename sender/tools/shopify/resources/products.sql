select
    number_of(products.id) as product_id,
    products.node['handle'] as handle,
    products.node['title'] as title,
    products.node['descriptionHtml'] as body_html,
    products.node['vendor'] as vendor,
    products.node['productType'] as type,
    products.node['category'] ->> 'fullName' as product_category,
    listed(products.node['tags']) as tags,
    products.node['isGiftCard'] as gift_card,
    products.node['featuredMedia'] ->> '$.preview.image.url' as image_src,
    number_of(variants.id) as variant_number,
    variants.node['selectedOptions'] ->> '$[0].value' as option1_value,
    variants.node['selectedOptions'] ->> '$[1].value' as option2_value,
    variants.node['selectedOptions'] ->> '$[2].value' as option3_value,
    variants.node['sku'] as variant_sku,
    case when (variants.node['inventoryItem'] ->> 'tracked') = 'true' then 'shopify' end as variant_inventory_tracker,
    variants.node['inventoryItem'] ->> 'requiresShipping' as variant_requires_shipping,
    variants.node['unitPriceMeasurement'] ->> 'quantityValue' as unit_price_total_measure,
    variants.node['unitPriceMeasurement'] ->> 'quantityUnit' as unit_price_total_measure_unit,
    variants.node['unitPriceMeasurement'] ->> 'referenceValue' as unit_price_base_measure,
    variants.node['unitPriceMeasurement'] ->> 'referenceUnit' as unit_price_base_measure_unit
from changed as products
left join changed_parts as variants on products.id = variants.parent_id;

select
    known.*,
    lower(products.node['status']) as status,
    on_shop_clock(products.node['publishedAt']) as published_at,
    coalesce(products.node['publishedAt']::timestamptz <= getvariable('now'), false) as published,
    variants.node['price'] as variant_price,
    variants.node['compareAtPrice'] as variant_compare_at_price,
    variants.node['inventoryQuantity'] as variant_inventory_qty,
    lower(variants.node['inventoryPolicy']) as variant_inventory_policy
from known
inner join everything as products on known.product_id = number_of(products.id)
left join everything_parts as variants on known.variant_number = number_of(variants.id)

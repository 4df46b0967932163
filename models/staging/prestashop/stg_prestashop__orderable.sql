-- The row of a product that has variants is only their sum. Its `out_of_stock` is 0 deny, 1 allow, 2 as the shop.
select distinct
    products.id_product,
    coalesce(variants.id_product_attribute, 0) as variant_id

from {{ ref('stg_prestashop__settings') }} as settings
inner join {{ prefixed_table('prestashop', 'product_shop') }} as products on settings.id_shop = products.id_shop
left join {{ prefixed_table('prestashop', 'product_attribute_shop') }} as variants
    on products.id_product = variants.id_product and products.id_shop = variants.id_shop
left join {{ prefixed_table('prestashop', 'stock_available') }} as stock
    on
        products.id_product = stock.id_product
        and coalesce(variants.id_product_attribute, 0) = stock.id_product_attribute
left join {{ prefixed_table('prestashop', 'stock_available') }} as whole
    on products.id_product = whole.id_product and whole.id_product_attribute = 0
where
    settings.stock_management = 0
    or stock.quantity >= greatest(coalesce(variants.minimal_quantity, products.minimal_quantity), 1)
    or whole.out_of_stock = 1
    or (whole.out_of_stock = 2 and settings.order_out_of_stock = 1)

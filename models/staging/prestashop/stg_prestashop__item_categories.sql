select
    assigned.id_product as item_id,
    assigned.id_category as category_id

from {{ prefixed_table('prestashop', 'category_product') }} as assigned
inner join {{ prefixed_table('prestashop', 'product') }} as products on assigned.id_product = products.id_product

-- A rate is the order's own, since the one in `currency` moves. Vouchers belong to no line, and are not taken off.
select
    {{ as_integer('details.id_order_detail') }} as purchase_id,
    details.id_order as order_id,
    people.customer_id,
    details.product_id as item_id,
    orders.date_add as purchased_at,
    {{ as_integer('details.product_quantity') }} as quantity,
    details.total_price_tax_excl / nullif(orders.conversion_rate, 0) as amount,
    {{ as_integer('details.product_quantity_refunded + details.product_quantity_return') }} as refunded_quantity,
    details.total_refunded_tax_excl / nullif(orders.conversion_rate, 0) as refunded_amount,
    orders.valid = 0 as is_cancelled

from {{ prefixed_table('prestashop', 'order_detail') }} as details
inner join {{ prefixed_table('prestashop', 'orders') }} as orders on details.id_order = orders.id_order
left join {{ ref('stg_prestashop__people') }} as people on orders.id_customer = people.id_customer

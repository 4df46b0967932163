with

new_lines as (

    -- `distinct` has MySQL find these few lines first, and look up the rest for them alone.
    select distinct
        items.order_item_id,
        items.order_id

    from {{ prefixed_table('woocommerce', 'woocommerce_order_items') }} as items
    left join {{ ref('stg_woocommerce__order_lines') }} as built on items.order_item_id = built.purchase_id
    where items.order_item_type = 'line_item' and coalesce(built.is_cancelled, true)

)

select
    new_lines.order_item_id as purchase_id,
    owners.customer_id,
    {{ as_integer(number_or_null('product.meta_value')) }} as item_id

from new_lines
{{ then_join() }} {{ ref('stg_woocommerce__stored_orders') }} as orders on new_lines.order_id = orders.order_id
{{ then_join() }} {{ ref('stg_woocommerce__order_owners') }} as owners on new_lines.order_id = owners.order_id
{{ then_join() }} {{ prefixed_table('woocommerce', 'woocommerce_order_itemmeta') }} as product
    on new_lines.order_item_id = product.order_item_id and product.meta_key = '_product_id'
where orders.is_paid

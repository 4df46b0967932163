with

numbered as (

    select
        order_id,
        line_name,
        sku,
        lineitem_quantity as quantity,
        amount,
        row_number() over (partition by order_id, line_name order by sku, lineitem_quantity, amount) as repetition

    from {{ ref('stg_shopify__order_rows') }}

)

select
    -- A line has no id, so one is made that stays the same when other lines of its order come or go.
    {{ id_text(
        "concat(numbered.order_id, '-', substr(" ~ sha256_hex('numbered.line_name') ~ ", 1, 8), '-', "
        ~ as_text('numbered.repetition') ~ ')'
    ) }} as purchase_id,
    numbered.order_id,
    orders.customer_id,
    products.item_id,
    products.variant_id,
    orders.created_at as purchased_at,
    numbered.quantity,
    -- A discount on the whole order is shared among its lines.
    {{ as_decimal('numbered.amount * coalesce(' ~ ratio('orders.subtotal', 'orders.sum_of_lines') ~ ', 1)') }}
        as amount,
    orders.is_open,
    orders.is_automatic,
    orders.is_subscribed,
    orders.is_cancelled

from numbered
inner join {{ ref('stg_shopify__orders') }} as orders on numbered.order_id = orders.order_id
left join {{ ref('stg_shopify__line_products') }} as products
    on numbered.line_name = products.line_name and numbered.sku = products.sku

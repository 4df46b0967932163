with

orders as (

    select
        orders.id_order,
        orders.id_customer,
        orders.date_add,
        orders.conversion_rate,
        case
            when orders.valid = 1 then 'paid'
            -- It was paid. Its refund takes the money off again, and keeps its items from being offered.
            when orders.current_state = settings.os_refund then 'refunded'
            when orders.current_state in (0, settings.os_canceled, settings.os_error) then 'void'
            else 'open'
        end as payment

    from {{ prefixed_table('prestashop', 'orders') }} as orders
    cross join {{ ref('stg_prestashop__settings') }} as settings

)

-- A rate is the order's own, since the one in `currency` moves.
select
    {{ as_integer('details.id_order_detail') }} as purchase_id,
    details.id_order as order_id,
    people.customer_id,
    details.product_id as item_id,
    nullif(details.product_attribute_id, 0) as variant_id,
    orders.date_add as purchased_at,
    {{ as_integer('details.product_quantity') }} as quantity,
    details.total_price_tax_excl / nullif(orders.conversion_rate, 0) as amount,
    {{ as_integer('details.product_quantity_refunded + details.product_quantity_return') }} as refunded_quantity,
    details.total_refunded_tax_excl / nullif(orders.conversion_rate, 0) as refunded_amount,
    orders.payment = 'refunded' as is_refunded,
    orders.payment = 'open' as is_open,
    orders.payment = 'void' as is_cancelled

from {{ prefixed_table('prestashop', 'order_detail') }} as details
inner join orders on details.id_order = orders.id_order
left join {{ ref('stg_prestashop__people') }} as people on orders.id_customer = people.id_customer

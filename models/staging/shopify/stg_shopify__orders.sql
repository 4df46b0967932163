with

orders as (

    select
        {{ id_text('name') }} as order_id,
        max({{ guest_id('email') }}) as guest_id,
        max(lower(financial_status)) as status,
        min(created_at) as created_at,
        max(cancelled_at) as cancelled_at,
        max(subtotal) as subtotal,
        coalesce(max(refunded_amount), 0) as refunded_amount,
        sum(lineitem_quantity * lineitem_price - coalesce(lineitem_discount, 0)) as sum_of_lines

    from {{ exported('shopify_orders') }}
    group by 1

),

customers as (

    select
        {{ guest_id('email') }} as guest_id,
        min(customer_id) as customer_id

    from {{ ref('stg_shopify__customers') }}
    group by 1

)

select
    orders.*,
    -- Null once the customer has changed their address, and then the kept history remembers who it was.
    customers.customer_id,
    -- A refunded order was paid. Its refund takes the money off again, and keeps its items from being offered.
    orders.cancelled_at is not null
    or coalesce(orders.status, '') not in ('paid', 'partially_refunded', 'refunded') as is_cancelled

from orders
left join customers on orders.guest_id = customers.guest_id

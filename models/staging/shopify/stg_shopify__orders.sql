{% set cash_on_delivery = [
    'cash on delivery|(^|[^a-z])cod([^a-z]|$)|pay on delivery|nachnahme|la livraison|rembours|reembolso|contra ?entrega',
    'contrassegno|na entrega|za pobraniem|przy odbiorze|ramburs|dob[ií]rk|ut[aá]nv[eé]t|kap[ıi]da|货到付款|貨到付款|代金引換',
] | join('|') %}

with

orders as (

    select
        order_id,
        max({{ guest_id('email') }}) as guest_id,
        max({{ id_text('customer_id') }}) as named_customer_id,
        count(case when is_test then 1 end) > 0 as is_test,
        coalesce(max(lower(financial_status)), '') as status,
        coalesce(max(lower(fulfillment_status)), '') as fulfillment,
        coalesce(max(lower({{ as_text('payment_method') }})), '') as payment_method,
        lower(concat_ws(' ', max({{ as_text('source') }}), max({{ as_text('tags') }}))) as origin,
        min(created_at) as created_at,
        max(cancelled_at) as cancelled_at,
        max(subtotal) as subtotal,
        coalesce(max(refunded_amount), 0) as refunded_amount,
        sum(amount) as sum_of_lines

    from {{ ref('stg_shopify__order_rows') }}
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
    -- An export has only the address. Once the customer has changed that, the kept history remembers who it was.
    coalesce(orders.named_customer_id, customers.customer_id) as customer_id,
    -- Nobody marks an order as paid when the carrier has taken the cash.
    orders.status in ('pending', 'authorized', 'partially_paid')
    and not (orders.fulfillment = 'fulfilled' and {{ matches('orders.payment_method', cash_on_delivery) }}) as is_open,
    -- Shopify's own subscriptions show in the source, and those of apps in the tags.
    {{ matches('orders.origin', 'subscription_contract|recurring|renewal|autorenew|subsequent.order') }}
    and not {{ matches('orders.origin', 'first.order') }} as is_automatic,
    {{ matches('orders.origin', 'subscription') }} as is_subscribed,
    -- A refunded order was paid. Its refund takes the money off again, and keeps its items from being offered.
    orders.cancelled_at is not null
    or orders.is_test
    or orders.payment_method like '%bogus%'
    or orders.status not in ('paid', 'partially_refunded', 'refunded', 'pending', 'authorized', 'partially_paid')
        as is_cancelled

from orders
left join customers on orders.guest_id = customers.guest_id

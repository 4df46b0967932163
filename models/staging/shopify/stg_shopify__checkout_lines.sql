{{ config(enabled=setting('shop') == 'shopify' and uses('carts')) }}

with

customers as (

    select
        {{ guest_id('email') }} as guest_id,
        min(customer_id) as customer_id

    from {{ ref('stg_shopify__customers') }}
    group by 1

)

select
    checkouts.checkout_id,
    checkouts.guest_id,
    customers.customer_id,
    products.item_id,
    products.variant_id,
    checkouts.created_at,
    checkouts.url

from {{ ref('stg_shopify__checkout_rows') }} as checkouts
inner join customers on checkouts.guest_id = customers.guest_id
left join {{ ref('stg_shopify__line_products') }} as products
    on checkouts.line_name = products.line_name and checkouts.sku = products.sku
where checkouts.created_at >= {{ today(-90) }}

{{ config(enabled=setting('shop') == 'prestashop' and uses('carts')) }}

{% set orders = prefixed_table('prestashop', 'orders') %}

with

people as (

    select
        people.*,
        (
            select max(orders.date_add) from {{ orders }} as orders
            where orders.id_customer = people.id_customer
        ) as ordered_at

    from {{ ref('stg_prestashop__recent_people') }} as people

),

carts as (

    -- A row of `customer` without a cart stays, since its order may have followed the cart of another.
    select
        people.customer_id,
        carts.id_cart,
        carts.id_lang,
        carts.date_upd,
        max(people.ordered_at) over (partition by people.customer_id) as ordered_at,
        row_number() over (partition by people.customer_id order by carts.date_upd desc, carts.id_cart desc) as place

    from people
    left join {{ prefixed_table('prestashop', 'cart') }} as carts
        on
            people.id_customer = carts.id_customer
            and carts.date_upd >= {{ today(-7) }}
            and not exists (
                select 1 from {{ orders }} as orders
                where orders.id_cart = carts.id_cart
            )

)

select distinct
    carts.customer_id,
    cart_lines.id_product as item_id,
    {{ id_text('nullif(cart_lines.id_product_attribute, 0)') }} as variant_id,
    {{ as_timestamp('carts.date_upd') }} as updated_at,
    -- The link that restores a cart is signed with a key that is not in the database.
    concat(settings.shop_url, '/index.php?controller=cart&action=show&id_lang=', carts.id_lang) as url

from carts
{{ then_join() }} {{ prefixed_table('prestashop', 'cart_product') }} as cart_lines on carts.id_cart = cart_lines.id_cart
cross join {{ ref('stg_prestashop__settings') }} as settings
where carts.place = 1 and coalesce(carts.ordered_at < carts.date_upd, true)

{{ config(enabled=setting('shop') == 'prestashop' and uses('wishes')) }}

{% set lists = prefixed_table('prestashop', 'wishlist', is_optional=true) %}
{% set listed = prefixed_table('prestashop', 'wishlist_product', is_optional=true) %}

with

wishes as (

    select
        carts.id_customer,
        cart_lines.id_product,
        cart_lines.id_product_attribute,
        {{ as_timestamp('carts.date_upd') }} as wanted_at

    from {{ prefixed_table('prestashop', 'cart') }} as carts
    inner join {{ prefixed_table('prestashop', 'cart_product') }} as cart_lines on carts.id_cart = cart_lines.id_cart
    where
        carts.date_upd >= {{ today(-90) }}
        and not exists (
            select 1 from {{ prefixed_table('prestashop', 'orders') }} as orders
            where orders.id_cart = carts.id_cart
        )

    {% if columns_of(lists) and columns_of(listed) %}
        union all

        -- The module dates a list, and not what is put on it.
        select
            lists.id_customer,
            listed.id_product,
            listed.id_product_attribute,
            null as wanted_at

        from {{ lists }} as lists
        inner join {{ listed }} as listed on lists.id_wishlist = listed.id_wishlist
    {% endif %}

)

select distinct
    people.customer_id,
    wishes.id_product as item_id,
    {{ id_text('nullif(wishes.id_product_attribute, 0)') }} as variant_id,
    wishes.wanted_at

from wishes
inner join {{ ref('stg_prestashop__people') }} as people on wishes.id_customer = people.id_customer

{{ config(enabled=setting('shop') == 'woocommerce' and uses('carts')) }}

{% set uses_hpos = platform_setting('uses_hpos') %}
{% set meta = prefixed_table('woocommerce', 'wc_orders_meta' if uses_hpos else 'postmeta') %}
{% set epoch = "timestamp '1970-01-01 00:00:00'" %}

with

orders as (

    {% if uses_hpos %}
        select
            orders.id as order_id,
            orders.status,
            orders.date_created_gmt as created_at_utc,
            orders.date_updated_gmt as updated_at_utc,
            details.date_paid_gmt as paid_at_utc,
            details.created_via,
            details.order_key

        from {{ prefixed_table('woocommerce', 'wc_orders') }} as orders
        left join {{ prefixed_table('woocommerce', 'wc_order_operational_data') }} as details
            on orders.id = details.order_id
        where orders.type = 'shop_order'
    {% else %}
        select
            posts.id as order_id,
            posts.post_status as status,
            posts.post_date_gmt as created_at_utc,
            posts.post_modified_gmt as updated_at_utc,
            {{ add_seconds(epoch, as_integer(number_or_null('paid.meta_value'))) }} as paid_at_utc,
            via.meta_value as created_via,
            secret.meta_value as order_key

        from {{ prefixed_table('woocommerce', 'posts') }} as posts
        left join {{ meta }} as paid on posts.id = paid.post_id and paid.meta_key = '_date_paid'
        left join {{ meta }} as via on posts.id = via.post_id and via.meta_key = '_created_via'
        left join {{ meta }} as secret on posts.id = secret.post_id and secret.meta_key = '_order_key'
        where posts.post_type = 'shop_order'
    {% endif %}

)

select
    orders.order_id,
    orders.status = 'wc-checkout-draft' as is_draft,
    orders.status in ('wc-checkout-draft', 'wc-pending', 'wc-failed')
    -- The classic checkout and that of blocks. Staff, tills and marketplaces have other words.
    and coalesce(orders.created_via, '') in ('checkout', 'store-api')
    and marks.meta_key is null as is_cart,
    -- An order that is paid at a second try keeps the date of the first.
    greatest(orders.created_at_utc, coalesce(orders.paid_at_utc, orders.created_at_utc)) as acted_at_utc,
    orders.updated_at_utc,
    orders.order_key

from orders
left join {{ meta }} as marks
    on
        orders.order_id = marks.{{ 'order_id' if uses_hpos else 'post_id' }}
        and orders.status in ('wc-checkout-draft', 'wc-pending', 'wc-failed')
        and (marks.meta_key = '_subscription_renewal' or (marks.meta_key = '_wcpay_mode' and marks.meta_value = 'test'))
where orders.status <> 'auto-draft'

with

stored_orders as (

    {% if platform_setting('uses_hpos') %}
        select
            id as order_id,
            type as order_type,
            parent_order_id as parent_id,
            status,
            date_created_gmt as created_at_utc

        from {{ prefixed_table('woocommerce', 'wc_orders') }}
    {% else %}
        select
            id as order_id,
            post_type as order_type,
            post_parent as parent_id,
            post_status as status,
            post_date_gmt as created_at_utc

        from {{ prefixed_table('woocommerce', 'posts') }}
    {% endif %}

)

select
    order_id,
    case when order_type = 'shop_order_refund' then parent_id end as refunded_order_id,
    trim(leading 'wc-' from status) as status,
    -- A refunded order was paid. Its refunds take the money off again, and keep its items from being offered.
    order_type = 'shop_order' and status in ('wc-processing', 'wc-completed', 'wc-refunded') as is_paid,
    created_at_utc

from stored_orders
where order_type in ('shop_order', 'shop_order_refund')

{% set uses_hpos = platform_setting('uses_hpos') %}
{% set meta = prefixed_table('woocommerce', 'wc_orders_meta' if uses_hpos else 'postmeta') %}
{% set owner = 'meta.order_id' if uses_hpos else 'meta.post_id' %}

with

stored_orders as (

    {% if uses_hpos %}
        select
            id as order_id,
            type as order_type,
            parent_order_id as parent_id,
            case when status like 'wc-%' then substr(status, 4) else status end as status,
            date_created_gmt as created_at_utc,
            payment_method

        from {{ prefixed_table('woocommerce', 'wc_orders') }}
    {% else %}
        select
            posts.id as order_id,
            posts.post_type as order_type,
            posts.post_parent as parent_id,
            case when posts.post_status like 'wc-%' then substr(posts.post_status, 4) else posts.post_status end
                as status,
            posts.post_date_gmt as created_at_utc,
            (
                select max(meta.meta_value) from {{ meta }} as meta
                where meta.post_id = posts.id and meta.meta_key = '_payment_method'
            ) as payment_method

        from {{ prefixed_table('woocommerce', 'posts') }} as posts
    {% endif %}

)

select
    stored_orders.order_id,
    stored_orders.order_type,
    case when stored_orders.order_type = 'shop_order_refund' then stored_orders.parent_id end as refunded_order_id,
    stored_orders.status,
    case
        when stored_orders.order_type <> 'shop_order' then 'void'
        when
            stored_orders.order_id in (
                select {{ owner }} from {{ meta }} as meta
                where meta.meta_key = '_wcpay_mode' and meta.meta_value = 'test'
            )
            then 'void'
        when stored_orders.status in ('pending', 'failed', 'cancelled', 'trash') then 'void'
        when stored_orders.status in ('draft', 'auto-draft', 'checkout-draft') then 'void'
        when stored_orders.status = 'on-hold' then 'open'
        when stored_orders.status = 'processing' and stored_orders.payment_method = 'cod' then 'open'
        -- A refunded order was paid. Its refunds take the money off again, and keep its items from being offered.
        when stored_orders.status in ('processing', 'completed', 'refunded') then 'paid'
        -- A plugin's own status counts, unless the shop has left it out of WooCommerce's reports.
        when
            instr(settings.excluded_report_order_statuses, concat('"', {{ as_text('stored_orders.status') }}, '"')) > 0
            then 'void'
        else 'paid'
    end as payment,
    stored_orders.order_id in (
        select {{ owner }} from {{ meta }} as meta
        where meta.meta_key = '_subscription_renewal'
    ) as is_automatic,
    stored_orders.created_at_utc

from stored_orders
cross join {{ ref('stg_woocommerce__settings') }} as settings
where stored_orders.order_type in ('shop_order', 'shop_order_refund', 'shop_subscription')

{{ config(materialized='table', meta={'primary_key': ['purchase_id']}) }}

{% set number = number_or_null('meta.meta_value') %}
{% set post_id = original_of(as_integer(number)) %}

-- A refund's lines are negative, and stand under the order that they refund. A total is after coupons.
select
    items.order_item_id as purchase_id,
    max(orders.order_id) as order_id,
    max(orders.customer_id) as customer_id,
    {{ as_integer("nullif(max(case when meta.meta_key = '_product_id' then " ~ post_id ~ ' end), 0)') }} as item_id,
    max(written_in.created_at) as purchased_at,
    {{ as_decimal("max(case when meta.meta_key = '_qty' then " ~ number ~ ' end)') }} as quantity,
    {{ as_decimal("max(case when meta.meta_key = '_line_total' then " ~ number ~ ' / orders.rate end)') }} as amount,
    {{ id_text(as_integer("nullif(max(case when meta.meta_key = '_variation_id' then " ~ post_id ~ ' end), 0)')) }}
        as variant_id,
    max(orders.is_subscription) as is_in_subscription,
    max(orders.is_subscription and orders.status in ('active', 'on-hold')) as is_running,
    max(orders.is_automatic) as is_automatic,
    max(orders.payment) = 'open' as is_open,
    max(orders.payment) = 'void' as is_cancelled

from {{ prefixed_table('woocommerce', 'woocommerce_order_items') }} as items
{{ then_join() }} {{ ref('stg_woocommerce__orders') }} as written_in on items.order_id = written_in.order_id
{{ then_join() }} {{ ref('stg_woocommerce__orders') }} as orders
    on coalesce(written_in.refunded_order_id, written_in.order_id) = orders.order_id
{{ then_join() }} {{ prefixed_table('woocommerce', 'woocommerce_order_itemmeta') }} as meta
    on items.order_item_id = meta.order_item_id
where items.order_item_type = 'line_item' and meta.meta_key in ('_product_id', '_variation_id', '_qty', '_line_total')
group by items.order_item_id

{% set uses_hpos, number = platform_setting('uses_hpos'), number_or_null('meta_value') %}
{% set order_id = 'order_id' if uses_hpos else 'post_id' %}

with

order_meta as (

    select
        {{ order_id }} as order_id,  -- noqa: AL09
        max(case when meta_key = '_order_currency' then {{ as_text('meta_value', 8) }} end) as currency,
        max(case when meta_key = '_order_total' then {{ number }} end) as total,
        -- Units of the order's currency for one of the shop's, as WooPayments, FOX and Aelia keep it.
        nullif(max(case
            when meta_key in ('_wcpay_multi_currency_order_exchange_rate', '_woocs_order_rate') then {{ number }}
            when meta_key = '_base_currency_exchange_rate' then 1 / nullif({{ number }}, 0)
        end), 0) as rate

    from {{ prefixed_table('woocommerce', 'wc_orders_meta' if uses_hpos else 'postmeta') }}
    where
        meta_key in (
            '_order_currency', '_order_total',
            '_wcpay_multi_currency_order_exchange_rate', '_woocs_order_rate', '_base_currency_exchange_rate'
        )
    group by {{ order_id }}

)

{% if uses_hpos %}
    select
        orders.id as order_id,
        {{ as_text('orders.currency', 8) }} as currency,
        orders.total_amount as total,
        order_meta.rate

    from {{ prefixed_table('woocommerce', 'wc_orders') }} as orders
    left join order_meta on orders.id = order_meta.order_id
{% else %}
    select * from order_meta
{% endif %}

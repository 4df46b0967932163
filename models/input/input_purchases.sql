{% set columns = shop_columns(shop_table('purchases'), [
    'purchase_id', 'order_id', 'customer_id', 'item_id', 'purchased_at', 'quantity', 'amount',
], advice='check the vars shop and shop_schema, or if there are no orders yet, load a file with only the header') %}

with

purchases as (

    select
        {{ shop_id('purchases', 'purchase_id') }} as purchase_id,
        {{ shop_id('purchases', 'order_id') }} as order_id,
        {{ shop_id('purchases', 'customer_id') }} as customer_id,
        {{ shop_id('purchases', 'item_id') }} as item_id,
        {{ on_shop_clock(columns, 'purchased_at') }} as purchased_at,
        {{ as_decimal('coalesce(quantity, 1)') }} as quantity,
        -- Some shops write a refund's amount without its minus sign.
        {{ as_decimal('case when quantity < 0 then -abs(amount) else amount end') }} as amount,
        {{ as_integer(optional(columns, 'payment_count')) }} as payment_count,
        nullif({{ id_text(optional(columns, 'variant_id') if platform_has_variants() else 'null') }}, '') as variant_id,
        {% for flag in ['is_open', 'is_automatic', 'is_subscribed'] %}
            {{ optional_flag(columns, flag) }} as {{ flag }},
        {% endfor %}
        {{ optional_flag(columns, 'is_cancelled') }} as is_cancelled

    from {{ shop_table('purchases') }} as shop

)

select * from purchases
{% if setting('purchases_before') %}
    -- A backtest must not see what came later.
    where purchased_at < timestamp '{{ setting("purchases_before") }} 00:00:00'
{% endif %}

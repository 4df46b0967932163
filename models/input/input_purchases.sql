{% set columns = shop_columns(shop_table('purchases'), [
    'purchase_id', 'order_id', 'customer_id', 'item_id', 'purchased_at', 'quantity', 'amount',
]) %}
{% set has_zone = columns.get('purchased_at', {}).get('kind') == 'instant' %}

with

purchases as (

    select
        {{ shop_id('purchases', 'purchase_id') }} as purchase_id,
        {{ shop_id('purchases', 'order_id') }} as order_id,
        {{ shop_id('purchases', 'customer_id') }} as customer_id,
        {{ shop_id('purchases', 'item_id') }} as item_id,
        {{ as_timestamp(in_shop_time(instant_in_utc('purchased_at')) if has_zone else 'purchased_at') }}
            as purchased_at,
        {{ as_decimal('coalesce(quantity, 1)') }} as quantity,
        {{ as_decimal('amount') }} as amount,
        {{ as_integer(optional(columns, 'payment_count')) }} as payment_count

    from {{ shop_table('purchases') }} as shop

)

select * from purchases
{% if setting('purchases_before') %}
    -- A backtest must not see what came later.
    where purchased_at < timestamp '{{ setting("purchases_before") }} 00:00:00'
{% endif %}

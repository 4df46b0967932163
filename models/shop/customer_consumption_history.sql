{{ config(
    materialized='incremental',
    unique_key='purchase_id',
    incremental_strategy=upsert_strategy(),
    full_refresh=false,
    meta={'primary_key': ['purchase_id']},
) }}

{% set input = ref('input_purchases') %}

with

purchases as (

    select
        {{ kept_id(input, 'purchase_id') }} as purchase_id,
        {{ kept_id(input, 'order_id') }} as order_id,
        {{ kept_id(input, 'customer_id') }} as customer_id,
        {{ kept_id(input, 'item_id') }} as item_id,
        purchased_at,
        quantity,
        amount,
        payment_count,
        {{ as_text(literal(shop_name()), 100) }} as shop

    from {{ input }}

)

{% if is_incremental() %}
    {% do check_history_is_this_shops(input) %}
    {% set has_lost_a_payment = 'coalesce(purchases.payment_count < kept.payment_count, false)' %}

    -- Every row is compared, because a correction can be of any age and need not leave a timestamp.
    select
        purchases.purchase_id,
        coalesce(purchases.order_id, kept.order_id) as order_id,
        coalesce(purchases.customer_id, kept.customer_id) as customer_id,
        coalesce(purchases.item_id, kept.item_id) as item_id,
        coalesce(purchases.purchased_at, kept.purchased_at) as purchased_at,
        purchases.quantity,
        case
            when {{ has_lost_a_payment }} then kept.amount
            else coalesce(purchases.amount, kept.amount)
        end as amount,
        case
            when {{ has_lost_a_payment }} then kept.payment_count
            else coalesce(purchases.payment_count, kept.payment_count)
        end as payment_count,
        purchases.shop

    from purchases
    left join {{ this }} as kept on purchases.purchase_id = kept.purchase_id
    where
        kept.purchase_id is null
        {% for column in [
            'order_id', 'customer_id', 'item_id', 'purchased_at', 'quantity', 'amount', 'payment_count',
        ] %}
            or {{ is_corrected(column) }}
        {% endfor %}
{% else %}
    select * from purchases
{% endif %}

{{ config(materialized='view') }}

{% set input = ref('input_purchases') %}

select
    {{ kept_id(input, 'purchase_id') }} as purchase_id,
    {{ kept_id(input, 'order_id') }} as order_id,
    {{ kept_id(input, 'customer_id') }} as customer_id,
    {{ kept_id(input, 'item_id') }} as item_id,
    purchased_at,
    quantity,
    amount,
    payment_count,
    {{ as_text(literal(shop_name()), 100) }} as shop,
    {{ as_text("case when is_cancelled then 'cancelled' end", 16) }} as verdict,
    variant_id,
    coalesce(is_open, false) as is_open,
    coalesce(is_automatic, false) as is_automatic,
    coalesce(is_subscribed, false) as is_subscribed

from {{ input }}

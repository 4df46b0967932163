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
    -- Null for no, as in the lines that were kept before the history had these columns.
    case when is_open then true end as is_open,
    case when is_automatic then true end as is_automatic,
    case when is_subscribed then true end as is_subscribed,
    {{ as_integer('null') }} as counted_since

from {{ input }}

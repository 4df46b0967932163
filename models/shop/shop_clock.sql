-- Counting from the latest purchase keeps an old export useful. A mistyped year must not move it.
select
    coalesce(max(purchased_at), {{ as_timestamp(timestamp_literal(shop_now())) }}) as latest_purchase_at

from {{ ref('customer_consumption') }}
where
    purchased_at <= {{ timestamp_literal(shop_now()) }}
    and {{ is_order() }}

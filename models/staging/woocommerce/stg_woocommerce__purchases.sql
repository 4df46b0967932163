{{ config(materialized='table', meta={'primary_key': ['purchase_id']}) }}
-- depends_on: {{ ref('stg_woocommerce__problems') }}

select
    {{ as_integer('purchase_id') }} as purchase_id,
    order_id,
    customer_id,
    item_id,
    purchased_at,
    quantity,
    amount,
    is_cancelled

from {{ ref('stg_woocommerce__order_lines') }}

union all

-- Money alone has no line in the shop. It takes its order's id with a minus sign, which no line has.
select
    -{{ as_integer('order_id') }} as purchase_id,
    order_id,
    customer_id,
    null as item_id,
    refunded_at as purchased_at,
    0 as quantity,
    -amount as amount,
    false as is_cancelled

from {{ ref('stg_woocommerce__money_refunds') }}

{{ config(materialized='table', meta={'primary_key': ['purchase_id']}) }}
-- depends_on: {{ ref('stg_prestashop__problems') }}

select
    purchase_id,
    order_id,
    customer_id,
    item_id,
    {{ timestamp_or_null('purchased_at') }} as purchased_at,
    quantity,
    amount,
    is_cancelled

from {{ ref('stg_prestashop__order_lines') }}

union all

-- A refund is kept on the line that it pays back, without a time. It takes that line's id with a minus sign.
select
    -purchase_id as purchase_id,
    order_id,
    customer_id,
    item_id,
    {{ timestamp_or_null('purchased_at') }} as purchased_at,
    -refunded_quantity as quantity,
    -refunded_amount as amount,
    is_cancelled

from {{ ref('stg_prestashop__order_lines') }}
where refunded_quantity > 0 or refunded_amount > 0

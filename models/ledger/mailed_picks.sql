{{ config(materialized='view') }}

select
    environment,
    customer_id,
    item_id,
    delivery_id,
    position,
    push_day,
    is_reorder,
    push_day > {{ today(-usual_repeat_days()) }} as is_recent

from {{ ref('picks_by_customer') }}

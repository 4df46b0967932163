{{ config(materialized='view') }}

{# Too many categories stop the build here: the history is kept, and nothing costly has begun. #}
{% do category_columns() %}

select
    history.purchase_id,
    history.order_id,
    history.customer_id,
    customers.name as customer_name,
    history.item_id,
    items.title,
    history.purchased_at,
    history.quantity,
    history.amount,
    history.variant_id,
    history.is_open,
    history.is_automatic,
    history.is_subscribed,
    coalesce(refunds.refunded_amount, 0) as refunded_amount,
    {{ is_sale('history') }} and not coalesce(refunds.was_returned, false) as is_purchase,
    coalesce(variants.lead_item_id, history.item_id) as lead_item_id

from {{ ref('counted_purchases') }} as history
left join {{ ref('refunded_purchases') }} as refunds on history.purchase_id = refunds.purchase_id
left join {{ ref('shop_customers') }} as customers on history.customer_id = customers.customer_id
left join {{ ref('shop_items') }} as items on history.item_id = items.item_id
left join {{ ref('item_variants') }} as variants on history.item_id = variants.item_id

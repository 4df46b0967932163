{{ config(materialized='view') }}

-- A view, so that the sender sees what was bought after the build. By id, as a line's time need not be its arrival.
select
    shown.customer_id,
    coalesce(variants.item_id, shown.item_id) as item_id

from {{ platform_model('live_purchases') if is_platform() else ref('input_purchases') }} as shown
left join {{ ref('counted_purchases') }} as built
    on shown.purchase_id = built.purchase_id and shown.customer_id = built.customer_id and shown.item_id = built.item_id
left join {{ ref('shop_items') }} as bought on shown.item_id = bought.item_id
left join {{ ref('shop_items') }} as variants on bought.product_key = variants.product_key
where
    built.purchase_id is null
    and shown.customer_id is not null
    and shown.item_id is not null
    and {{ 'true' if is_platform() else 'not coalesce(shown.is_cancelled, false)' }}

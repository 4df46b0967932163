{{ config(meta={'primary_key': ['customer_id', 'lead_item_id']}) }}

select
    bought.customer_id,
    bought.item_id as lead_item_id,
    purchases.item_id

from {{ ref('item_variants') }} as variants
inner join {{ ref('customer_items') }} as bought on variants.item_id = bought.item_id
inner join {{ ref('counted_purchases') }} as purchases on bought.last_purchase_id = purchases.purchase_id
where purchases.item_id <> bought.item_id

{{ config(meta={'primary_key': ['purchase_id']}) }}

with

matches as (

    -- The latest mail that showed the item takes the purchase, so that none counts twice.
    select
        purchases.purchase_id,
        purchases.customer_id,
        purchases.item_id,
        purchases.purchased_at,
        purchases.amount - purchases.refunded_amount as amount,
        picks.delivery_id,
        picks.position,
        row_number() over (
            partition by purchases.purchase_id order by picks.delivery_id desc, picks.position asc
        ) as recency

    from {{ ref('customer_consumption') }} as purchases
    left join {{ ref('item_variants') }} as siblings on purchases.lead_item_id = siblings.lead_item_id
    {{ then_join() }} {{ ref('mailed_picks') }} as picks
        on purchases.customer_id = picks.customer_id and coalesce(siblings.item_id, purchases.item_id) = picks.item_id
    {{ then_join() }} {{ ref('customer_deliveries') }} as deliveries on picks.delivery_id = deliveries.delivery_id
    where
        picks.environment = 'prod'
        and purchases.is_purchase
        and purchases.purchased_at > deliveries.sent_at
        and purchases.purchased_at <= {{ add_seconds('deliveries.sent_at', setting('attribution_days') * 86400) }}

)

select
    purchase_id,
    customer_id,
    item_id,
    purchased_at,
    amount,
    delivery_id,
    position

from matches
where recency = 1

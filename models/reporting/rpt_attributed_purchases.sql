{{ config(meta={'primary_key': ['purchase_id']}) }}

with

deliveries as (

    select * from {{ ref('stg_ledger__deliveries') }}
    where environment = 'prod' and may_have_arrived

),

matches as (

    -- The latest mail that showed the item takes the purchase, so that none counts twice.
    select
        purchases.purchase_id,
        purchases.customer_id,
        purchases.item_id,
        purchases.purchased_at,
        purchases.amount,
        picks.delivery_id,
        picks.position,
        row_number() over (partition by purchases.purchase_id order by picks.delivery_id desc) as recency

    from deliveries
    inner join {{ ref('stg_ledger__picks') }} as picks on deliveries.delivery_id = picks.delivery_id
    inner join {{ ref('customer_items') }} as bought
        on deliveries.customer_id = bought.customer_id and picks.item_id = bought.item_id
    inner join {{ ref('customer_consumption') }} as purchases
        on bought.customer_id = purchases.customer_id and bought.item_id = purchases.item_id
    where
        purchases.quantity > 0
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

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
    inner join {{ ref('mailed_picks') }} as picks
        on purchases.customer_id = picks.customer_id and purchases.lead_item_id = picks.item_id
    where
        picks.environment = 'prod'
        and purchases.is_purchase
        and purchases.purchased_at > picks.sent_at
        and purchases.purchased_at <= {{ add_seconds('picks.sent_at', setting('attribution_days') * 86400) }}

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

{{ config(meta={'primary_key': ['purchase_id']}) }}

with

bought_picks as (

    -- Both tables are in the customers' order, which MySQL reads far faster than the order of purchase.
    select distinct
        bought.customer_id,
        bought.item_id as lead_item_id,
        picks.customer_id as mailed_as,
        picks.delivery_id,
        picks.position

    from {{ ref('customer_items') }} as bought
    left join {{ ref('item_variants') }} as siblings on bought.item_id = siblings.lead_item_id
    left join {{ ref('customer_people') }} as people on bought.customer_id = people.person_id and people.is_sure
    {{ then_join() }} {{ ref('mailed_picks') }} as picks
        on
            coalesce(people.linked_id, bought.customer_id) = picks.customer_id
            and coalesce(siblings.item_id, bought.item_id) = picks.item_id
    where picks.environment = 'prod'

),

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
        deliveries.push_day,
        row_number() over (
            partition by purchases.purchase_id order by picks.delivery_id desc, picks.position asc
        ) as recency

    from {{ ref('customer_consumption') }} as purchases
    inner join bought_picks as picks
        on purchases.customer_id = picks.customer_id and purchases.lead_item_id = picks.lead_item_id
    {{ then_join() }} {{ ref('turns_by_customer') }} as deliveries
        on picks.mailed_as = deliveries.customer_id and picks.delivery_id = deliveries.delivery_id
    left join {{ ref('stg_ledger__reminders') }} as reminders on deliveries.delivery_id = reminders.delivery_id
    where {{ was_bought_after('purchases', 'deliveries', 'coalesce(reminders.checkout_began_at, deliveries.sent_at)') }}

)

select
    purchase_id,
    customer_id,
    item_id,
    purchased_at,
    amount,
    delivery_id,
    position,
    push_day

from matches
where recency = 1

{{ config(enabled=uses('holdout'), meta={'primary_key': ['customer_id', 'kind']}) }}

with

turns as (

    -- A mail that was put off is tried again, which would give the mailed more days than the held out.
    select
        members.customer_id,
        deliveries.kind,
        deliveries.sent_at,
        coalesce(reminders.checkout_began_at, deliveries.sent_at) as counts_from,
        members.counts_until

    from {{ ref('turns_by_customer') }} as deliveries
    left join {{ ref('customer_people') }} as people on deliveries.customer_id = people.linked_id and people.is_sure
    inner join {{ ref('rpt_holdout_customers') }} as members
        on coalesce(people.person_id, deliveries.customer_id) = members.customer_id
    left join {{ ref('stg_ledger__reminders') }} as reminders on deliveries.delivery_id = reminders.delivery_id
    where
        deliveries.environment = 'prod'
        and deliveries.status <> 'deferred'
        and deliveries.push_id between members.first_push_id and members.last_push_id

),

bought as (

    -- A purchase may follow two turns of one kind, and counts once. What is left out is as in `spending_of`.
    select distinct
        turns.customer_id,
        turns.kind,
        purchases.purchase_id,
        purchases.amount,
        case when purchases.is_purchase then cast(purchases.purchased_at as date) end as order_day

    from turns
    inner join {{ ref('customer_consumption') }} as purchases on turns.customer_id = purchases.customer_id
    where
        not purchases.is_open
        and not purchases.is_automatic
        and {{ latest_time_of('purchases.purchased_at') }} > turns.counts_from
        and purchases.purchased_at <= {{ add_seconds('turns.sent_at', setting('attribution_days') * 86400) }}
        and purchases.purchased_at <= turns.counts_until

),

reached as (

    select distinct
        customer_id,
        kind

    from turns

)

select
    reached.customer_id,
    reached.kind,
    members.is_held_out,
    coalesce(sum(bought.amount), 0) as revenue,
    count(distinct bought.order_day) as order_days,
    -- From before the trial, as the mail may have changed what came later.
    members.earlier_revenue

from reached
inner join {{ ref('rpt_holdout_customers') }} as members on reached.customer_id = members.customer_id
left join bought on reached.customer_id = bought.customer_id and reached.kind = bought.kind
group by reached.customer_id, reached.kind, members.is_held_out, members.earlier_revenue

{{ config(enabled=uses('holdout'), meta={'primary_key': ['customer_id']}) }}

with

last_holdout as (

    select max(push_id) as push_id
    from {{ ref('turns_by_customer') }}
    where environment = 'prod' and status = 'held_out'

),

last_turns as (

    -- Mail after the last holdout moves nobody, so a holdout that has ended keeps its figures.
    select
        turns.customer_id,
        max(case when turns.status = 'held_out' then turns.push_id end) as last_held_out,
        max(case when turns.status <> 'held_out' then turns.push_id end) as last_mailed

    from {{ ref('turns_by_customer') }} as turns
    inner join last_holdout on turns.push_id <= last_holdout.push_id
    where turns.environment = 'prod'
    group by turns.customer_id

),

last_change as (

    -- Whoever has been in both groups was moved by a change of `holdout` or `seed`, and that begins a new trial.
    select coalesce(max(least(last_held_out, last_mailed)), 0) as last_old_push_id

    from last_turns
    where
        last_held_out is not null and last_mailed is not null
        -- Where two records are merged, one of them has to change its group.
        and not exists (
            select 1 from {{ ref('customer_people') }} as people
            where people.linked_id = last_turns.customer_id
        )

),

trial as (

    -- Before the first holdout and after the last, chance had no say in who was mailed.
    select
        min(deliveries.push_id) as first_push_id,
        max(deliveries.push_id) as last_push_id

    from {{ ref('turns_by_customer') }} as deliveries
    inner join last_change on deliveries.push_id > last_change.last_old_push_id
    where deliveries.environment = 'prod' and deliveries.status = 'held_out'

),

first_reached as (

    select
        coalesce(people.person_id, deliveries.customer_id) as customer_id,
        min(deliveries.delivery_id) as delivery_id

    from trial
    inner join {{ ref('turns_by_customer') }} as deliveries
        on deliveries.push_id between trial.first_push_id and trial.last_push_id
    left join {{ ref('customer_people') }} as people on deliveries.customer_id = people.linked_id and people.is_sure
    where deliveries.environment = 'prod'
    group by coalesce(people.person_id, deliveries.customer_id)

),

ending as (

    -- Once the held out are mailed too, what they spend says nothing of the mail.
    select coalesce(min(mails.sent_at), {{ as_timestamp(timestamp_literal(shop_now())) }}) as counts_until

    from trial
    inner join {{ ref('turns_by_customer') }} as mails on trial.last_push_id < mails.push_id
    inner join last_turns on mails.customer_id = last_turns.customer_id
    where
        mails.environment = 'prod'
        and mails.may_have_arrived
        and last_turns.last_held_out >= trial.first_push_id
        and not exists (
            select 1 from {{ ref('customer_people') }} as people
            where people.linked_id = mails.customer_id
        )

),

assigned as (

    -- As assigned: a customer whose mail bounced, or who unsubscribed, still counts as mailed.
    select
        first_reached.customer_id,
        deliveries.status = 'held_out' as is_held_out,
        deliveries.sent_at as assigned_at,
        coalesce(reminders.checkout_began_at, deliveries.sent_at) as counts_from,
        ending.counts_until

    from first_reached
    cross join ending
    inner join {{ ref('customer_deliveries') }} as deliveries on first_reached.delivery_id = deliveries.delivery_id
    left join {{ ref('stg_ledger__reminders') }} as reminders on deliveries.delivery_id = reminders.delivery_id

),

spending as (

    {{ spending_of('assigned', until='members.counts_until') }}

)

select
    assigned.customer_id,
    assigned.is_held_out,
    assigned.assigned_at,
    assigned.counts_until,
    coalesce(spending.revenue, 0) as revenue,
    coalesce(spending.order_days, 0) as order_days,
    coalesce(spending.earlier_revenue, 0) as earlier_revenue,
    trial.first_push_id,
    trial.last_push_id

from assigned
cross join trial
left join spending on assigned.customer_id = spending.customer_id

{{ config(enabled=uses('experiment'), meta={'primary_key': ['customer_id']}) }}

with

responses as (

    select
        mails.customer_id,
        count(distinct case when mails.may_have_arrived then mails.delivery_id end) as mails,
        count(distinct case when leavings.delivery_id is not null then mails.customer_id end) as unsubscribes

    from {{ ref('rpt_experiment_mails') }} as mails
    left join {{ ref('stg_ledger__responses') }} as leavings
        on mails.delivery_id = leavings.delivery_id and leavings.kind in ('unsubscribe', 'complaint')
    group by mails.customer_id

),

clicks as (

    select
        mails.customer_id,
        count(clicks.clicked_at) as clicks

    from {{ ref('mail_clicks') }} as clicks
    inner join {{ ref('rpt_experiment_mails') }} as mails on clicks.delivery_id = mails.delivery_id
    group by mails.customer_id

),

assigned as (

    -- Everyone who allows mail counts, mailed or not: a variant that writes only to regulars must not win by that.
    select
        variants.customer_id,
        variants.variant,
        customers.is_tracked,
        customers.is_active,
        trial.began_at as assigned_at,
        trial.began_at as counts_from

    from (select min(sent_at) as began_at from {{ ref('rpt_experiment_mails') }}) as trial
    inner join {{ ref('customer_variants') }} as variants on trial.began_at is not null
    inner join {{ ref('shop_customers') }} as customers on variants.customer_id = customers.customer_id
    left join {{ ref('suppressed_customers') }} as suppressed on variants.customer_id = suppressed.customer_id
    left join responses on variants.customer_id = responses.customer_id
    where
        not variants.is_held_out
        and (responses.mails > 0 or coalesce(suppressed.suppressed_at >= trial.began_at, customers.is_active))

),

spending as (

    {{ spending_of('assigned') }}

)

select
    assigned.customer_id,
    assigned.variant,
    assigned.assigned_at,
    coalesce(responses.mails, 0) as mails,
    case when assigned.is_tracked then coalesce(clicks.clicks, 0) end as clicks,
    -- Whoever was mailed and no longer allows it has left in the shop.
    case when responses.unsubscribes > 0 or (responses.mails > 0 and not assigned.is_active) then 1 else 0 end
        as unsubscribes,
    coalesce(spending.revenue, 0) as revenue,
    coalesce(spending.order_days, 0) as order_days,
    coalesce(spending.earlier_revenue, 0) as earlier_revenue

from assigned
left join responses on assigned.customer_id = responses.customer_id
left join clicks on assigned.customer_id = clicks.customer_id
left join spending on assigned.customer_id = spending.customer_id

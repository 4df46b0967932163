with

responses as (

    select
        delivery_id,
        max(case when kind = 'unsubscribe' then 1 end) as unsubscribed,
        max(case when kind = 'bounce' then 1 end) as bounced,
        max(case when kind = 'complaint' then 1 end) as complained

    from {{ ref('stg_ledger__responses') }}
    where kind <> 'click'
    group by delivery_id

),

purchases as (

    select
        delivery_id,
        position,
        count(*) as purchases,
        sum(amount) as revenue

    from {{ ref('rpt_attributed_purchases') }}
    group by delivery_id, position

),

picks as (

    select
        {{ week_start('deliveries.push_day') }} as week_start,
        deliveries.kind,
        deliveries.segment,
        coalesce(picks.reason_kind, 'none') as reason_kind,
        -- What happens to a whole mail counts under its first pick, so that every column adds up.
        case when coalesce(picks.position, 1) = 1 then deliveries.status end as mail_status,
        case when deliveries.may_have_arrived then picks.position end as shown,
        responses.unsubscribed,
        responses.bounced,
        responses.complained,
        clicks.clicked_at,
        clicks.was_scanned,
        purchases.purchases,
        purchases.revenue

    from {{ ref('customer_deliveries') }} as deliveries
    left join {{ ref('delivery_picks') }} as picks on deliveries.delivery_id = picks.delivery_id
    left join responses
        on case when coalesce(picks.position, 1) = 1 then deliveries.delivery_id end = responses.delivery_id
    left join {{ ref('mail_clicks') }} as clicks
        on picks.delivery_id = clicks.delivery_id and picks.position = clicks.position
    left join purchases on picks.delivery_id = purchases.delivery_id and picks.position = purchases.position
    where deliveries.environment = 'prod'

)

select
    week_start,
    kind,
    segment,
    reason_kind,
    count(case when mail_status in ('sent', 'failed', 'unknown', 'sending') then 1 end) as deliveries,
    count(case when mail_status = 'sent' then 1 end) as sent,
    count(case when mail_status = 'failed' then 1 end) as failed,
    count(case when mail_status in ('unknown', 'sending') then 1 end) as in_doubt,
    count(case when mail_status = 'deferred' then 1 end) as put_off,
    count(case when mail_status = 'held_out' then 1 end) as held_out,
    count(unsubscribed) as unsubscribes,
    count(bounced) as bounces,
    count(complained) as complaints,
    count(shown) as picks,
    count(clicked_at) as clicks,
    count(case when was_scanned then 1 end) as scanner_clicks,
    {{ as_integer('coalesce(sum(purchases), 0)') }} as purchases,
    coalesce(sum(revenue), 0) as revenue

from picks
group by week_start, kind, segment, reason_kind

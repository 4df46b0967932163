{{ config(tags='traffic', meta={'primary_key': ['delivery_id', 'position']}) }}

{% set scan_seconds = 60 %}

with

clicks as (

    select
        responses.delivery_id,
        responses.position,
        responses.occurred_at,
        responses.occurred_at <= {{ add_seconds('deliveries.sent_at', scan_seconds) }} as is_instant

    from {{ ref('stg_ledger__responses') }} as responses
    inner join {{ ref('customer_deliveries') }} as deliveries on responses.delivery_id = deliveries.delivery_id
    where responses.kind = 'click' and responses.position is not null

),

scanned as (

    -- A security gateway follows every link as soon as the mail arrives.
    select clicks.delivery_id

    from clicks
    inner join {{ ref('delivery_picks') }} as picks on clicks.delivery_id = picks.delivery_id
    where clicks.is_instant and picks.has_link
    group by clicks.delivery_id
    having count(distinct clicks.position) >= count(distinct picks.position)

)

select
    clicks.delivery_id,
    clicks.position,
    count(case when clicks.is_instant then scanned.delivery_id end) > 0 as was_scanned,
    min(case when scanned.delivery_id is null or not clicks.is_instant then clicks.occurred_at end) as clicked_at

from clicks
left join scanned on clicks.delivery_id = scanned.delivery_id
group by clicks.delivery_id, clicks.position

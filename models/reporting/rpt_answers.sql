{{ config(materialized='view') }}

with

answers as (

    -- What happens to a whole mail counts once, and under its first pick.
    select distinct
        delivery_id,
        1 as position,
        kind as answer,
        0 as amount

    from {{ ref('stg_ledger__responses') }}
    where kind in ('unsubscribe', 'bounce', 'complaint', 'refusal')

    union all

    select
        delivery_id,
        position,
        {{ text_or_null('purchase', 16) }} as answer,
        amount

    from {{ ref('rpt_attributed_purchases') }}

)

select
    deliveries.push_day,
    deliveries.kind,
    deliveries.segment,
    coalesce(picks.reason_kind, 'none') as reason_kind,
    answers.answer,
    answers.amount

from answers
{{ then_join() }} {{ ref('customer_deliveries') }} as deliveries on answers.delivery_id = deliveries.delivery_id
left join {{ ref('delivery_picks') }} as picks
    on answers.delivery_id = picks.delivery_id and answers.position = picks.position
where deliveries.environment = 'prod'
{% for answer, condition in [('click', 'clicked_at is not null'), ('scan', 'was_scanned')] %}

    union all

    select
        push_day,
        kind,
        segment,
        reason_kind,
        {{ text_or_null(answer, 16) }} as answer,
        0 as amount

    from {{ ref('mail_clicks') }}
    where environment = 'prod' and {{ condition }}
{% endfor %}

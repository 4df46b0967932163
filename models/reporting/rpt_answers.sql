{{ config(materialized='view') }}

-- What happens to a whole mail counts once, and under its first pick.
select distinct
    delivery_id,
    1 as position,
    kind as answer,
    0 as amount

from {{ ref('stg_ledger__responses') }}
where kind in ('unsubscribe', 'bounce', 'complaint')
{% for answer, condition in [('click', 'clicked_at is not null'), ('scan', 'was_scanned')] %}

    union all

    select
        delivery_id,
        position,
        {{ text_or_null(answer, 16) }} as answer,
        0 as amount

    from {{ ref('mail_clicks') }}
    where {{ condition }}
{% endfor %}

union all

select
    delivery_id,
    position,
    {{ text_or_null('purchase', 16) }} as answer,
    amount

from {{ ref('rpt_attributed_purchases') }}

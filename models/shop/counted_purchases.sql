{{ config(materialized='view') }}

select
    history.purchase_id,
    history.order_id,
    coalesce(people.person_id, history.customer_id) as customer_id,
    history.item_id,
    history.variant_id,
    history.purchased_at,
    history.quantity,
    case when history.is_open then 0 else coalesce(history.amount, 0) end as amount,
    coalesce(history.is_open, false) as is_open,
    coalesce(history.is_automatic, false) as is_automatic,
    coalesce(history.is_automatic or history.is_subscribed, false) as is_subscribed

from {{ ref('customer_consumption_history') }} as history
left join {{ ref('customer_people') }} as people on history.customer_id = people.linked_id and people.is_sure
where
    (history.verdict is null or history.verdict = 'purged')
    -- Without its amount, the discount on an open order would pass for a sale.
    and (not coalesce(history.is_open, false) or {{ is_sale('history') }})

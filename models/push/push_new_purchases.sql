{{ config(materialized='view') }}

-- A view, so that the sender sees what was bought after the build. By id, as a line's time need not be its arrival.
select
    shown.customer_id,
    shown.item_id

from {{ ref('shown_purchases') }} as shown
left join {{ ref('counted_purchases') }} as built
    on shown.purchase_id = built.purchase_id and shown.customer_id = built.customer_id and shown.item_id = built.item_id
where
    built.purchase_id is null
    and shown.verdict is null
    and shown.customer_id is not null
    and shown.item_id is not null

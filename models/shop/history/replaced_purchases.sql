{{ config(meta={'primary_key': ['purchase_id']}) }}
-- depends_on: {{ ref('shown_purchases') }}

-- However old, a line that has gone must not count beside the line that has just taken its place.
with

arrivals as (

    select * from {{ ref('changed_purchases') }}
    where has_arrived

),

edited as (

    select distinct
        order_id,
        purchased_at

    from arrivals

),

renumbered as (

    select distinct
        purchased_at,
        quantity,
        {{ unpadded('customer_id') }} as customer_id,
        {{ unpadded('item_id') }} as item_id

    from arrivals

),

gone as (

    select kept.*

    from {{ history_so_far() }} as kept
    left join {{ ref('vanished_purchases') }} as vanished on kept.purchase_id = vanished.purchase_id
    left join {{ ref('changed_purchases') }} as changed on kept.purchase_id = changed.purchase_id
    where vanished.purchase_id is not null or (kept.verdict = 'purged' and changed.purchase_id is null)

)

-- The shop has edited the order, by deleting its lines and writing new ones.
select gone.purchase_id

from gone
inner join edited on gone.order_id = edited.order_id and gone.purchased_at = edited.purchased_at
where gone.verdict is null

union

-- The shop shows the same purchase under another id.
select gone.purchase_id

from gone
inner join renumbered
    on
        gone.purchased_at = renumbered.purchased_at
        and gone.quantity = renumbered.quantity
        and {{ unpadded('gone.customer_id') }} = renumbered.customer_id
        and {{ unpadded('gone.item_id') }} = renumbered.item_id

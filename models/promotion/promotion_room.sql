{{ config(enabled=uses('promotions') and uses('kinds'), meta={'primary_key': ['next_mail_day', 'customer_id']}) }}

with

days as (

    select distinct next_mail_day from {{ ref('traffic_tasks') }}

),

open_offers as (

    select
        days.next_mail_day,
        offers.customer_id,
        offers.priority,
        offers.not_before,
        offers.occasion,
        -- A promotion may take any slot but that of the kind's first item.
        offers.has_ordinary_picks and ({{ setting('picks') > 1 }} or not offers.has_items) as has_room,
        -- Only the push knows which occasions somebody has had.
        offers.occasion <> '' and offers.kind_mailed_on is not null as is_perhaps_had

    from {{ ref('customer_kinds') }} as offers
    cross join days
    where
        not offers.is_timely
        and coalesce(offers.kind_due_on <= days.next_mail_day, true)
        and coalesce(cast(offers.not_before as date) <= days.next_mail_day, true)
        and coalesce(offers.not_after > {{ as_timestamp('days.next_mail_day') }}, true)

),

in_order as (

    select
        next_mail_day,
        customer_id,
        has_room,
        row_number() over (partition by next_mail_day, customer_id order by priority, not_before, occasion) as place

    from open_offers
    where has_room or not is_perhaps_had

)

select
    next_mail_day,
    customer_id

from in_order
where place = 1 and has_room

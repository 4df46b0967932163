{{ config(meta={'primary_key': ['earlier_id', 'later_id']}) }}

with

guests_orders as (

    select
        customer_id,
        max(purchased_at) as last_ordered_at

    from {{ ref('customer_consumption_history') }}
    where
        customer_id in (
            select guests.customer_id from {{ ref('shared_addresses') }} as guests
            where guests.is_guest
        )
    group by customer_id

),

successions as (

    select
        earlier.ledger_id as earlier_id,
        later.ledger_id as later_id,
        -- Whoever was there at the time, or else the first to come.
        rank() over (partition by earlier.ledger_id order by greatest(later.held_from, earlier.held_until)) as place

    from {{ ref('shared_addresses') }} as earlier
    inner join {{ ref('shared_addresses') }} as later
        on earlier.address_hash = later.address_hash and earlier.standing < later.standing
    left join guests_orders on earlier.customer_id = guests_orders.customer_id
    where
        -- An id lives on in one that has its last address. If it has moved to an address of its own, it is its own.
        earlier.held_until = earlier.in_shop_until
        and (
            later.held_until >= earlier.held_until
            -- A guest stays behind when their account moves. Only if they order again are they somebody else.
            or (
                earlier.is_guest and not later.is_guest
                and coalesce(guests_orders.last_ordered_at <= later.held_until, true)
            )
        )

)

select distinct
    earlier_id,
    later_id

from successions
where place = 1

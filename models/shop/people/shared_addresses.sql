{{ config(meta={'primary_key': ['ledger_id', 'address_hash'], 'indexed_by': [['address_hash']]}) }}

{# No one person has so many ids, even one after the other. #}
{% set most_ids = 30 %}

with

shared as (

    select address_hash

    from {{ ref('customer_addresses') }}
    group by address_hash
    having count(*) between 2 and {{ most_ids }} and count(case when is_placeholder then 1 end) = 0

),

sharers as (

    select
        addresses.customer_id as ledger_id,
        addresses.address_hash,
        addresses.is_by_merge,
        addresses.first_seen_at as held_from,
        coalesce(addresses.left_at, {{ for_ever() }}) as held_until,
        max(case when not theirs.is_placeholder then coalesce(theirs.left_at, {{ for_ever() }}) end) as in_shop_until,
        min(theirs.first_seen_at) as first_seen_at,
        max(theirs.last_turn_at) as last_turn_at

    from shared
    {{ then_join() }} {{ ref('customer_addresses') }} as addresses on shared.address_hash = addresses.address_hash
    {{ then_join() }} {{ ref('customer_addresses') }} as theirs on addresses.customer_id = theirs.customer_id
    group by
        addresses.customer_id, addresses.address_hash, addresses.is_by_merge, addresses.first_seen_at, addresses.left_at

),

aged as (

    -- Of ids that the first build found together, the one that was mailed last comes first, and so keeps its groups.
    select
        sharers.*,
        customers.customer_id,
        customers.is_guest,
        customers.is_active,
        dense_rank() over (
            order by
                sharers.first_seen_at asc,
                sharers.last_turn_at is null asc,
                sharers.last_turn_at desc,
                sharers.ledger_id asc
        ) as seniority

    from sharers
    left join {{ ref('shop_customers') }} as customers
        on customers.customer_id = {{ id_from_text('sharers.ledger_id', 'customer_id') }}

)

select
    ledger_id,
    customer_id,
    address_hash,
    is_by_merge,
    held_from,
    held_until,
    in_shop_until,
    coalesce(is_guest, false) as is_guest,
    seniority,
    -- A person goes by their id of the highest standing: one that the shop still has, an account's, an active one.
    dense_rank() over (
        order by in_shop_until asc, coalesce(is_guest, true) desc, coalesce(is_active, false) asc, seniority desc
    ) as standing

from aged

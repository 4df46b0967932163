{{ config(materialized='view') }}

with

addresses as (

    select
        addresses.*,
        case
            when people.person_id is null or people.is_pooled then addresses.customer_id
            else {{ id_text('people.person_id') }}
        end as person_id

    from {{ ref('customer_addresses') }} as addresses
    left join {{ ref('customer_people') }} as people on addresses.customer_id = people.ledger_id and people.is_sure
    where not addresses.is_by_merge

),

departed as (

    select
        person_id,
        -- Of those who went before the addresses were kept, it is only sure that they were gone by the first build.
        max(greatest(left_at, first_seen_at)) as gone_at

    from addresses
    -- A platform that erases a customer may keep their row, with a placeholder for the address.
    where left_at is not null or not is_placeholder
    group by person_id
    having count(*) = count(left_at)

)

select
    addresses.person_id,
    addresses.customer_id,
    addresses.address_hash,
    addresses.is_placeholder,
    departed.gone_at

from addresses
inner join departed on addresses.person_id = departed.person_id
where addresses.left_at is not null

{{ config(meta={'primary_key': ['customer_id']}) }}

with

pauses as (

    select * from {{ ref('stg_ledger__pauses') }}
    where paused_until > {{ timestamp_literal(shop_now()) }}

),

paused as (

    select
        customers.customer_id,
        pauses.paused_until

    from {{ ref('shop_customers') }} as customers
    inner join pauses on pauses.customer_id = {{ id_text('customers.customer_id') }}

    union all

    select
        customers.customer_id,
        pauses.paused_until

    from {{ ref('shop_customers') }} as customers
    inner join pauses on customers.address_hash = pauses.address_hash

    union all

    select
        people.person_id as customer_id,
        pauses.paused_until

    from {{ ref('customer_people') }} as people
    inner join pauses on people.ledger_id = pauses.customer_id and people.counts_until > pauses.paused_at

)

select
    customer_id,
    cast(max(paused_until) as date) as pause_ends_on

from paused
group by customer_id

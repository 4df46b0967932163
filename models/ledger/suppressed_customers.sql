{{ config(meta={'primary_key': ['customer_id']}) }}

with

wishes as (

    select
        customer_id as ledger_id,
        'forgotten' as cause,
        forgotten_at as suppressed_at

    from {{ ref('stg_ledger__forgotten') }}

    union all

    select
        customer_id as ledger_id,
        cause,
        opted_out_at as suppressed_at

    from {{ ref('stg_ledger__opt_outs') }}

),

causes as (

    select
        customers.customer_id,
        suppressions.cause,
        suppressions.suppressed_at

    from {{ ref('shop_customers') }} as customers
    left join {{ ref('stg_ledger__spellings') }} as spellings on customers.address_hash = spellings.spelling_hash
    inner join {{ ref('stg_ledger__suppressions') }} as suppressions
        on coalesce(spellings.address_hash, customers.address_hash) = suppressions.address_hash

    union all

    -- A reader's own wish holds at whatever address they have now,
    select
        customers.customer_id,
        wishes.cause,
        wishes.suppressed_at

    from wishes
    inner join {{ ref('shop_customers') }} as customers
        on customers.customer_id = {{ id_from_text('wishes.ledger_id', 'customer_id') }}

    union all

    -- and under each of their ids.
    select
        customers.customer_id,
        wishes.cause,
        wishes.suppressed_at

    from wishes
    inner join {{ ref('customer_people') }} as people
        on wishes.ledger_id = people.ledger_id and wishes.suppressed_at < people.counts_until
    inner join {{ ref('customer_people') }} as theirs on people.person_id = theirs.person_id and theirs.is_sure
    inner join {{ ref('shop_customers') }} as customers on theirs.linked_id = customers.customer_id

),

ranked as (

    select
        *,
        row_number() over (
            partition by customer_id order by cause = 'forgotten' desc, suppressed_at asc, cause asc
        ) as place

    from causes

)

select
    customer_id,
    cause,
    suppressed_at

from ranked
where place = 1

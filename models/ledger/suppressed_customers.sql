{{ config(meta={'primary_key': ['customer_id']}) }}

with

causes as (

    -- A forgotten customer has no address left to match.
    select
        customers.customer_id,
        'forgotten' as cause,
        forgotten.forgotten_at as suppressed_at

    from {{ ref('shop_customers') }} as customers
    inner join {{ ref('stg_ledger__forgotten') }} as forgotten
        on {{ id_text('customers.customer_id') }} = forgotten.customer_id

    union all

    select
        customers.customer_id,
        suppressions.cause,
        suppressions.suppressed_at

    from {{ ref('shop_customers') }} as customers
    left join {{ ref('stg_ledger__spellings') }} as spellings on customers.address_hash = spellings.spelling_hash
    inner join {{ ref('stg_ledger__suppressions') }} as suppressions
        on coalesce(spellings.address_hash, customers.address_hash) = suppressions.address_hash

    union all

    -- An unsubscribe or a complaint holds at whatever address the customer has now.
    select
        customers.customer_id,
        opt_outs.cause,
        opt_outs.opted_out_at as suppressed_at

    from {{ ref('shop_customers') }} as customers
    inner join {{ ref('stg_ledger__opt_outs') }} as opt_outs
        on {{ id_text('customers.customer_id') }} = opt_outs.customer_id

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

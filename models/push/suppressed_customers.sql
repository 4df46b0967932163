{{ config(materialized='view') }}

select
    customers.customer_id,
    suppressions.cause,
    suppressions.suppressed_at

from {{ ref('shop_customers') }} as customers
inner join {{ ref('stg_ledger__suppressions') }} as suppressions on customers.address_hash = suppressions.address_hash

union all

-- A forgotten customer has no address left to match.
select
    customers.customer_id,
    'forgotten' as cause,
    forgotten.forgotten_at as suppressed_at

from {{ ref('shop_customers') }} as customers
inner join {{ ref('stg_ledger__forgotten') }} as forgotten
    on {{ id_text('customers.customer_id') }} = forgotten.customer_id

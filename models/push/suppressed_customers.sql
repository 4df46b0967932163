{{ config(materialized='view') }}

select
    customers.customer_id,
    suppressions.cause,
    suppressions.suppressed_at

from {{ ref('shop_customers') }} as customers
inner join {{ ref('stg_ledger__suppressions') }} as suppressions on customers.address_hash = suppressions.address_hash

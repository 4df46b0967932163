{{ config(materialized='view') }}

{# An address that so many ids have at once is a till's, or stands in for one that is missing. #}
{% set crowd = 5 %}

with

crowded as (

    select address_hash

    from {{ ref('shop_customers') }}
    group by address_hash
    having count(*) >= {{ crowd }}

)

select
    customers.customer_id,
    {{ id_text('customers.customer_id') }} as ledger_id,
    customers.address_hash,
    customers.has_placeholder or crowded.address_hash is not null as is_placeholder

from {{ ref('shop_customers') }} as customers
left join crowded on customers.address_hash = crowded.address_hash
where customers.address_hash is not null

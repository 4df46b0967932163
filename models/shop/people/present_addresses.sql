{{ config(materialized='view') }}

{# An address that so many ids have at once is a till's, unless they all bear one person's name. #}
{% set crowd = 5 %}
{% set nobodys_name = '^[^ ]*$|customer|client|kunde|guest|gast|walk|counter|till|kasse|pos |store|shop|anonym'
    ~ '|delet|user' %}

with

crowded as (

    select address_hash

    from {{ ref('shop_customers') }}
    group by address_hash
    having
        count(*) >= {{ crowd }}
        and (count(distinct lower(name)) <> 1 or {{ matches('min(lower(name))', nobodys_name) }})

)

select
    customers.customer_id,
    {{ id_text('customers.customer_id') }} as ledger_id,
    customers.address_hash,
    customers.has_placeholder or crowded.address_hash is not null as is_placeholder

from {{ ref('shop_customers') }} as customers
left join crowded on customers.address_hash = crowded.address_hash
where customers.address_hash is not null

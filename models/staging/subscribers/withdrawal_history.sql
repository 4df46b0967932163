{{ config(
    enabled=uses('subscribers'),
    materialized='incremental',
    unique_key='spelling_hash',
    incremental_strategy=upsert_strategy(),
    full_refresh=false,
    meta={'primary_key': ['spelling_hash']},
) }}

{% set own = own_table('customers') %}

with

customers as (

    select
        {{ address_hash('shop.email') }} as spelling_hash,
        {{ optional_time(shop_columns(own, ['email']), 'withdrawn_at') }} as withdrawn_at

    from {{ own }} as shop

)

select
    spelling_hash,
    -- A shop that cannot date a no puts it in the far future. It was given by now at the latest.
    least(max(withdrawn_at), {{ as_timestamp(timestamp_literal(shop_now())) }}) as withdrawn_at

from customers
where spelling_hash is not null and withdrawn_at is not null
group by spelling_hash

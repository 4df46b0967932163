{{ config(materialized='table', meta={'primary_key': ['address_hash']}) }}

with

with_later_causes as (

    select distinct address_hash from {{ ledger_table('later_causes', {'address_hash': 'text'}) }}

),

suppressions as (

    select
        address_hash,
        cause,
        suppressed_at,
        told_at,
        coalesce(repeated_at, suppressed_at) as latest_at

    from {{ ledger_table('suppressions', {
        'address_hash': 'text', 'cause': 'text',
        'suppressed_at': 'timestamp', 'repeated_at': 'timestamp', 'told_at': 'timestamp',
    }) }}

)

select
    {{ as_text('suppressions.address_hash', 64) }} as address_hash,
    {{ as_text('suppressions.cause', 16) }} as cause,
    later.address_hash is null as has_one_cause,
    {% for name in ['suppressed_at', 'latest_at', 'told_at'] %}
        {{ in_shop_time('suppressions.' ~ name) }} as {{ name }},
    {% endfor %}
    suppressions.latest_at as latest_at_utc

from suppressions
left join with_later_causes as later on suppressions.address_hash = later.address_hash

{{ config(materialized='table', meta={'primary_key': ['address_hash']}) }}

select
    {{ as_text('address_hash', 64) }} as address_hash,
    {{ as_text('cause', 16) }} as cause,
    {{ in_shop_time('suppressed_at') }} as suppressed_at

from {{ ledger_table('suppressions', {'address_hash': 'text', 'cause': 'text', 'suppressed_at': 'timestamp'}) }}

{{ config(materialized='table', meta={'primary_key': ['customer_id', 'address_hash']}) }}

select
    {{ id_text('customer_id') }} as customer_id,
    {{ as_text('address_hash', 64) }} as address_hash,
    {{ in_shop_time('paused_at') }} as paused_at,
    {{ in_shop_time('paused_until') }} as paused_until

from {{ ledger_table('pauses', {
    'customer_id': 'text', 'address_hash': 'text', 'paused_at': 'timestamp', 'paused_until': 'timestamp',
}) }}

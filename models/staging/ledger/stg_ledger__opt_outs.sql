{{ config(materialized='table', meta={'primary_key': ['customer_id', 'address_hash']}) }}

select
    {{ id_text('customer_id') }} as customer_id,
    {{ as_text('address_hash', 64) }} as address_hash,
    {{ as_text('cause', 16) }} as cause,
    {{ in_shop_time('opted_out_at') }} as opted_out_at

from {{ ledger_table('opt_outs', {
    'customer_id': 'text', 'address_hash': 'text', 'cause': 'text', 'opted_out_at': 'timestamp',
}) }}

{{ config(materialized='table', meta={'primary_key': ['spelling_hash']}) }}

select
    {{ as_text('spelling_hash', 64) }} as spelling_hash,
    {{ as_text('address_hash', 64) }} as address_hash

from {{ ledger_table('spellings', {'spelling_hash': 'text', 'address_hash': 'text'}) }}

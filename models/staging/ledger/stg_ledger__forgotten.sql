{{ config(materialized='table', meta={'primary_key': ['customer_id']}) }}

select {{ id_text('customer_id') }} as customer_id

from {{ ledger_table('forgotten', {'customer_id': 'text'}) }}

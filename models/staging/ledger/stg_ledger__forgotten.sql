{{ config(materialized='table', meta={'primary_key': ['customer_id']}) }}

select
    {{ id_text('customer_id') }} as customer_id,
    {{ in_shop_time('forgotten_at') }} as forgotten_at

from {{ ledger_table('forgotten', {'customer_id': 'text', 'forgotten_at': 'timestamp'}) }}

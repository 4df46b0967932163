{{ config(materialized='table', meta={'primary_key': ['delivery_id']}) }}

{# A payment may fail several times before its cart is left, and the order keeps the time of the first try. #}
{% set minutes_of_trying = 60 %}

select
    delivery_id,
    {{ add_seconds(as_timestamp('occasion'), -60 * minutes_of_trying) }} as checkout_began_at

from {{ ledger_table('offers', {'delivery_id': 'integer', 'kind': 'text', 'occasion': 'text'}) }}
where kind = 'cart' and delivery_id is not null and {{ matches(as_text('occasion'), '^[0-9-]{10} [0-9:]{8}$') }}

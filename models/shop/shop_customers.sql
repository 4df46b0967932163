{{ config(meta={'primary_key': ['customer_id']}) }}

select
    customer_id,
    name,
    coalesce(is_active, false) as is_active,
    {{ as_text(sha256_hex('lower(' ~ remove_matches('email', '^\\s+|\\s+$') ~ ')'), 64) }} as address_hash

from {{ ref('input_customers') }}

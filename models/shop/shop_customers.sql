{{ config(meta={'primary_key': ['customer_id']}) }}

{% set plain_address = remove_matches('email', '\\p{Cf}|^[\\s\\p{Z}\\p{Cf}]+|[\\s\\p{Z}\\p{Cf}]+$') %}

select
    customer_id,
    name,
    {{ language_tag('language') }} as locale,
    coalesce(is_active, false) as is_active,
    -- Without case, padding or invisible characters. stg_ledger__spellings leads from here to the address's own key.
    {{ as_text(sha256_hex('lower(' ~ plain_address ~ ')'), 64) }} as address_hash

from {{ ref('input_customers') }}

{{ config(meta={'primary_key': ['customer_id'], 'indexed_by': [['address_hash']]}) }}

{% set columns = columns_of(ref('input_customers')) %}
{% set plain_address = remove_matches('email', '\\p{Cf}|^[\\s\\p{Z}\\p{Cf}]+|[\\s\\p{Z}\\p{Cf}]+$') %}

select
    customer_id,
    name,
    {{ language_tag('language') }} as locale,
    coalesce(is_active, false) as is_active,
    {{ is_tracked('shop') }} as is_tracked,
    coalesce(not may_track, false) as refuses_tracking,
    coalesce({{ optional_flag(columns, 'is_guest') }}, false) as is_guest,
    {{ number_or_null(as_text(optional(columns, 'order_count'))) }} as order_count,
    coalesce({{ is_placeholder('email') }}, false) as has_placeholder,
    coalesce({{ is_marketplace_address('email') }}, false) as has_marketplace_address,
    -- Without case, padding or invisible characters. stg_ledger__spellings leads from here to the address's own key.
    {{ as_text(sha256_hex("nullif(lower(" ~ plain_address ~ "), '')"), 64) }} as address_hash

from {{ ref('input_customers') }} as shop

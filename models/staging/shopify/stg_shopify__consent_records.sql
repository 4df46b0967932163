{{ config(enabled=setting('shop') == 'shopify' and uses('telling')) }}

select
    email,
    consented_at,
    {{ text_or_null(none, 1) }} as table_name,
    {{ text_or_null(none, 1) }} as key_name,
    customer_id as key_value,
    {{ text_or_null(none, 1) }} as field_name,
    {{ text_or_null(none, 1) }} as no_value

from {{ ref('stg_shopify__customers') }}
where is_active

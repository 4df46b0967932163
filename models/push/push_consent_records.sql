{{ config(enabled=uses('telling'), materialized='view') }}

select
    email,
    {{ as_timestamp('consented_at') }} as consented_at,
    {{ literal(shop_schema()) }} as schema_name,
    table_name,
    key_name,
    {{ id_text('key_value') }} as key_value,
    field_name,
    no_value

from {{ platform_model('consent_records') if uses('telling') }}

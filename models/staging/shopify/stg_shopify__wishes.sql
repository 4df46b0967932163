{{ config(enabled=setting('shop') == 'shopify' and uses('wishes')) }}

select distinct
    customer_id,
    item_id,
    variant_id,
    created_at as wanted_at

from {{ ref('stg_shopify__checkout_lines') }}
where item_id is not null

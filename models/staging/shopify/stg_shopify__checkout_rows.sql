{{ config(enabled=setting('shop') == 'shopify' and uses('carts')) }}

-- A checkout's further rows may have nothing but its name and their line.
select
    {{ id_text('name') }} as checkout_id,
    max({{ guest_id('email') }}) over (partition by name) as guest_id,
    max(created_at) over (partition by name) as created_at,
    {{ as_text('url', 2000) }} as url,
    coalesce({{ as_text('lineitem_name', 255) }}, '') as line_name,
    coalesce({{ as_text("replace(lineitem_sku, " ~ literal("'") ~ ", '')", 255) }}, '') as sku

from {{ exported('shopify_checkouts', is_optional=true) }} as loaded

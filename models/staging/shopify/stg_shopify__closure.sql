{{ config(enabled=setting('shop') == 'shopify' and has_found('pull')) }}

select 'At the last pull, the Shopify store asked visitors for a password' as cause

from {{ exported('shopify_shop', is_optional=true) }} as loaded
where has_password

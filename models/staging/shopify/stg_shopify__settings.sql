{{ config(materialized='table') }}

{{ say_when_building('The mails will have no links: set the var shop_url.') if not setting('shop_url') }}

select
    max({{ as_text('currency', 8) }}) as currency,
    count(distinct currency) as currency_count

from {{ exported('shopify_orders') }} as loaded

{{ config(materialized='table') }}

{% set knows_its_url = setting('shop_url') or has_found('pull') %}
{{ say_when_building('The mails will have no links: set the var shop_url.') if not knows_its_url }}

with

orders as (

    select
        max({{ as_text('currency', 8) }}) as currency,
        count(distinct currency) as currency_count

    from {{ exported('shopify_orders') }} as loaded

),

shop as (

    select
        max({{ as_text('currency', 255) }}) as currency,
        max({{ as_text('timezone', 255) }}) as timezone,
        max({{ as_text('language', 255) }}) as language,
        max({{ as_text('url', 255) }}) as url

    from {{ exported('shopify_shop', is_optional=true) }} as loaded

)

select
    coalesce(orders.currency, shop.currency) as currency,
    orders.currency_count,
    shop.timezone,
    shop.language,
    coalesce({{ shop_url_var() }}, shop.url) as shop_url

from orders
cross join shop

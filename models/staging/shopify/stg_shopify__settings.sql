{{ config(materialized='table') }}

{% set shop = exported('shopify_shop', is_optional=true) %}
{{ say_when_building('The mails will have no links: set the var shop_url.') if not (setting('shop_url') or has_found('pull')) }}

select
    coalesce(orders.currency, shop.currency) as currency,
    orders.currency_count,
    shop.timezone,
    shop.language,
    coalesce({{ shop_url_var() }}, shop.url) as shop_url

from (
    select
        max({{ as_text('currency', 8) }}) as currency,
        count(distinct currency) as currency_count

    from {{ exported('shopify_orders') }} as loaded
) as orders
cross join (
    select
        {% for name in ['currency', 'timezone', 'language', 'url'] %}
            max({{ as_text(name, 255) }}) as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}

    from {{ shop }} as loaded
) as shop

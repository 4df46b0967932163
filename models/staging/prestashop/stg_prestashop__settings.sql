{{ config(materialized='table') }}

{% set numbers = [
    'PS_CATALOG_MODE', 'PS_COUNTRY_DEFAULT', 'PS_CURRENCY_DEFAULT', 'PS_HOME_CATEGORY', 'PS_LANG_DEFAULT',
    'PS_ORDER_OUT_OF_STOCK', 'PS_PRICE_ROUND_MODE', 'PS_REWRITING_SETTINGS', 'PS_ROOT_CATEGORY', 'PS_SHOP_STATE_ID',
    'PS_SSL_ENABLED', 'PS_STOCK_MANAGEMENT', 'PS_TAX', 'PS_UNIDENTIFIED_GROUP', 'PS_USE_ECOTAX', 'PS_OS_CANCELED',
    'PS_OS_ERROR', 'PS_OS_REFUND',
] %}
{% set texts = ['PS_ROUTE_product_rule', 'PS_SPECIFIC_PRICE_PRIORITIES', 'PS_TIMEZONE', 'PS_VERSION_DB'] %}

with

main_shop as (

    select
        min(id_shop) as id_shop,
        count(*) as shop_count

    from {{ prefixed_table('prestashop', 'shop') }}
    where active = 1 and deleted = 0

),

entries as (

    -- A shop's own value comes before the one for all shops.
    select
        entries.name,
        {{ as_text('entries.value', 255) }} as value,
        row_number() over (
            partition by entries.name order by entries.id_shop desc, entries.id_shop_group desc
        ) as choice

    from {{ prefixed_table('prestashop', 'configuration') }} as entries
    inner join main_shop on coalesce(entries.id_shop, 0) in (0, main_shop.id_shop)

),

config as (

    select
        {% for name in numbers %}
            {% set number = "max(case when name = '" ~ name ~ "' then " ~ number_or_null('value') ~ ' end)' %}
            {{ as_integer('coalesce(' ~ number ~ ', 0)') }} as {{ name[3:] | lower }},
        {% endfor %}
    {% for name in texts %}
        coalesce(max(case when name = '{{ name }}' then value end), '')
            as {{ name[3:] | lower }}{{ ',' if not loop.last }}
    {% endfor %}

    from entries
    where choice = 1

)

select
    config.*,
    main_shop.*,
    {{ as_text('currency.iso_code', 8) }} as currency,
    currency.precision as price_decimals,
    {{ as_text('lang.locale', 16) }} as language,
    coalesce({{ shop_url_var() }}, trim(trailing '/' from {{ as_text(
        "concat(case when config.ssl_enabled = 1 then concat('https://', url.domain_ssl) "
        ~ "else concat('http://', url.domain) end, url.physical_uri, url.virtual_uri)"
    ) }})) as shop_url,
    (
        select count(*) from {{ prefixed_table('prestashop', 'lang') }} as spoken
        where spoken.active = 1
    ) > 1 as has_several_languages,
    config.rewriting_settings = 1
    and {{ matches('config.version_db', '^(1[.]7|8)[.]') }}
    and config.route_product_rule in ('', '{category:/}{id}{-:id_product_attribute}-{rewrite}{-:ean13}.html')
        as has_usual_links,
    exists(
        select 1 from {{ prefixed_table('prestashop', 'image_type') }} as sizes
        where sizes.name = 'large_default'
    ) as has_large_pictures,
    config.tax = 1 and visitors.price_display_method = 0 as shows_tax,
    visitors.show_prices = 1 as shows_prices,
    visitors.reduction as visitor_reduction

from config
cross join main_shop
inner join {{ prefixed_table('prestashop', 'currency') }} as currency on config.currency_default = currency.id_currency
inner join {{ prefixed_table('prestashop', 'lang') }} as lang on config.lang_default = lang.id_lang
inner join {{ prefixed_table('prestashop', 'group') }} as visitors on config.unidentified_group = visitors.id_group
inner join {{ prefixed_table('prestashop', 'shop_url') }} as url on main_shop.id_shop = url.id_shop and url.main = 1

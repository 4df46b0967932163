{{ config(materialized='table') }}

{% set names = [
    'active_plugins', 'default_product_cat', 'gmt_offset', 'home', 'permalink_structure', 'siteurl', 'timezone_string',
    'upload_path', 'upload_url_path', 'WPLANG', 'woocommerce_calc_taxes', 'woocommerce_currency',
    'woocommerce_custom_orders_table_enabled', 'woocommerce_default_country', 'woocommerce_default_customer_address',
    'woocommerce_hide_out_of_stock_items', 'woocommerce_permalinks', 'woocommerce_price_num_decimals',
    'woocommerce_prices_include_tax', 'woocommerce_tax_based_on', 'woocommerce_tax_display_shop',
    'woocommerce_excluded_report_order_statuses', 'woocommerce_manage_stock', 'woocommerce_cart_page_id',
    'woocommerce_checkout_page_id', 'woocommerce_checkout_pay_endpoint',
] %}

with

options as (

    select
    {% for name in names %}
            coalesce(max(case when option_name = '{{ name }}' then {{ as_text('option_value') }} end), '')
                as {{ name | replace('woocommerce_', '') | lower }}{{ ',' if not loop.last }}
    {% endfor %}

    from {{ prefixed_table('woocommerce', 'options') }}
    where option_name in ('{{ names | join("', '") }}')

),

decoded as (

    select
        *,
        coalesce({{ shop_url_var() }}, trim(trailing '/' from home)) as shop_url,
        coalesce({{ number_or_null('gmt_offset') }}, 0) as hours_ahead,
        -- From PHP's serialized text: s:12:"product_base";s:8:"/produkt";
        trim(both '/' from {{ remove_matches('permalinks', '^.*"product_base";s:[0-9]+:"|".*$') }}) as product_base

    from options

)

select
    case
        when timezone_string <> '' then timezone_string
        when hours_ahead = 0 then 'UTC'
        -- These zones' signs are the other way round. There is none for a part of an hour, which stops the build.
        when hours_ahead > 0 then concat('Etc/GMT-', gmt_offset)
        else concat('Etc/GMT+', substr(gmt_offset, 2))
    end as timezone,
    currency,
    replace(substring_index(coalesce(nullif(wplang, ''), 'en_US'), '_', 2), '_', '-') as language,
    shop_url,
    case
        when upload_url_path <> '' then trim(trailing '/' from upload_url_path)
        when upload_path not like '/%' then concat(
            replace(trim(trailing '/' from siteurl), trim(trailing '/' from home), shop_url),
            '/',
            coalesce(nullif(upload_path, ''), 'wp-content/uploads')
        )
    end as uploads_url,
    case
        when permalink_structure = '' then 'plain'
        when
            permalink_structure like '/index.php%'
            or not {{ matches('product_base', '^[^%:{]+$') }}
            or {{ matches('active_plugins', 'permalink') }}
            then 'custom'
        else 'pretty'
    end as link_style,
    product_base,
    case when permalink_structure like '%/' then '/' else '' end as link_ending,
    -- WordPress leads from a page's id to its own address.
    concat(nullif(shop_url, ''), '/', coalesce(concat('?page_id=', nullif(cart_page_id, '')), '')) as cart_url,
    concat(
        nullif(shop_url, ''), '/?page_id=', nullif(checkout_page_id, ''), '&', nullif(checkout_pay_endpoint, ''), '='
    ) as payment_url,
    custom_orders_table_enabled = 'yes' as uses_hpos,
    active_plugins like '%"mailpoet/mailpoet.php"%' as has_mailpoet,
    {{ matches('active_plugins', '"(sitepress-multilingual-cms|polylang(-pro|-wc)?)/') }} as has_translated_products,
    excluded_report_order_statuses,
    hide_out_of_stock_items = 'yes' as hides_sold_out,
    manage_stock = 'yes' as manages_stock,
    {{ number_or_null('default_product_cat') }} as default_category_id,
    {{ as_integer('coalesce(' ~ number_or_null('price_num_decimals') ~ ', 2)') }} as price_decimals,
    calc_taxes = 'yes' and prices_include_tax <> 'yes' and tax_display_shop = 'incl' as adds_tax,
    calc_taxes = 'yes' and prices_include_tax = 'yes' and tax_display_shop = 'excl' as removes_tax,
    default_customer_address <> '' or tax_based_on = 'base' as taxes_visitors,
    substring_index(default_country, ':', 1) as country,
    case when default_country like '%:%' then substring_index(default_country, ':', -1) else '' end as state

from decoded

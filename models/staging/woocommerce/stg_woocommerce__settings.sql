{{ config(materialized='table') }}

{% set names = [
    'active_plugins', 'default_product_cat', 'gmt_offset', 'home', 'permalink_structure', 'siteurl', 'timezone_string',
    'upload_path', 'upload_url_path', 'WPLANG', 'woocommerce_calc_taxes', 'woocommerce_currency',
    'woocommerce_custom_orders_table_enabled', 'woocommerce_default_country', 'woocommerce_default_customer_address',
    'woocommerce_hide_out_of_stock_items', 'woocommerce_permalinks', 'woocommerce_price_num_decimals',
    'woocommerce_prices_include_tax', 'woocommerce_tax_based_on', 'woocommerce_tax_display_shop',
    'woocommerce_excluded_report_order_statuses', 'woocommerce_manage_stock', 'woocommerce_cart_page_id',
    'woocommerce_checkout_page_id', 'woocommerce_checkout_pay_endpoint',
    'newsletter_lists', 'newsletter_subscription_lists', 'polylang', 'icl_sitepress_settings',
] %}
{% set consent_plugins = {
    'mailpoet': 'mailpoet/mailpoet.php', 'newsletter': 'newsletter/plugin.php', 'fluentcrm': 'fluent-crm/fluent-crm.php',
} %}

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
        trim(both '/' from coalesce({{ php_value('permalinks', 'product_base') }}, '')) as product_base,
        case
            when active_plugins like '%"sitepress-multilingual-cms/%' then 'wpml'
            when {{ matches('active_plugins', '"polylang(-pro|-wc)?/') }} then 'polylang'
        end as translation_plugin

    from options

),

spoken as (

    select
        *,
        coalesce({{ wordpress_language('wplang') }}, 'en-US') as site_language,
        case translation_plugin
            when 'wpml' then {{ php_value('icl_sitepress_settings', 'default_language') }}
            when 'polylang' then {{ php_value('polylang', 'default_lang') }}
        end as default_code,
        case translation_plugin
            when 'wpml' then {{ php_value('icl_sitepress_settings', 'directory_for_default_language') }} = '1'
            when 'polylang' then {{ php_value('polylang', 'hide_default') }} = '0'
        end as has_language_in_links

    from decoded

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
    case when left(default_code, 2) <> left(site_language, 2) then default_code else site_language end as language,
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
            or has_language_in_links
            then 'custom'
        else 'pretty'
    end as link_style,
    product_base,
    case when permalink_structure like '%/' then '/' else '' end as link_ending,
    -- WordPress leads from a page's id to its own address.
    case
        when shop_url <> '' and cart_page_id <> '' then concat(shop_url, '/?page_id=', cart_page_id)
        when shop_url <> '' then concat(shop_url, '/')
    end as cart_url,
    case
        when '' not in (shop_url, checkout_page_id, checkout_pay_endpoint)
            then concat(shop_url, '/?page_id=', checkout_page_id, '&', checkout_pay_endpoint, '=')
    end as payment_url,
    custom_orders_table_enabled = 'yes' as uses_hpos,
    concat_ws(
        ' ',
        {% for name, file in consent_plugins.items() %}
            case when active_plugins like '%"{{ file }}"%' then '{{ name }}' end{{ ',' if not loop.last }}
        {% endfor %}
    ) as consent_plugins,
    -- The plugin Newsletter has the names of its lists under one of two options, by its version.
    coalesce(nullif(newsletter_lists, ''), newsletter_subscription_lists) as newsletter_lists,
    translation_plugin,
    default_code,
    excluded_report_order_statuses,
    hide_out_of_stock_items = 'yes' as hides_sold_out,
    manage_stock = 'yes' as manages_stock,
    {{ number_or_null('default_product_cat') }} as default_category_id,
    {{ as_integer('coalesce(' ~ number_or_null('price_num_decimals') ~ ', 2)') }} as price_decimals,
    calc_taxes = 'yes' and prices_include_tax <> 'yes' and tax_display_shop = 'incl' as adds_tax,
    calc_taxes = 'yes' and prices_include_tax = 'yes' and tax_display_shop = 'excl' as removes_tax,
    default_customer_address <> '' or tax_based_on = 'base' as taxes_visitors,
    {{ remove_matches('default_country', ':.*') }} as country,
    {{ remove_matches('default_country', '^[^:]*:?') }} as state

from spoken

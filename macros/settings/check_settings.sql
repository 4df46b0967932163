{# Runs before any model, so that a mistake in a var changes nothing. #}
{% macro check_settings() %}
    {% for name in setting_rules() %}
        {% do setting(name) %}
    {% endfor %}
    {% set shipped = ['woocommerce', 'prestashop', 'shopify', 'tables', 'custom', 'sakila', 'sample'] %}
    {% if not execute and setting('shop') not in shipped %}
        {# Only dbt's own error, which comes next, can tell a misspelled name from a platform that the user has added. #}
        {% do print("The var shop is '" ~ setting('shop') ~ "'; it must be one of " ~ shipped | join(', ')
            ~ ', or have models of its own named stg_' ~ setting('shop') ~ '__*.') %}
    {% endif %}
    {% do check_consent_fits(shipped) %}
    {% do traffic_tasks() %}
    {% do campaigns() %}
    {% do days_without_mail() %}
    {% do utc_now() %}
    {% do check_target_fits_server() %}
    {% do check_shop_is_read_live() %}
    {% do check_platform_fits_target() %}

    {% set segments = ['default', 'new', 'high', 'regular', 'low'] %}
    {% for number in range(2, setting('segment_count') - 1) %}
        {% do segments.append('regular_' ~ number) %}
    {% endfor %}
    {% for variant in variants() %}
        {% for segment in variant.cooldown_days if segment not in segments %}
            {% do exceptions.raise_compiler_error(
                "The var cooldown_days names '" ~ segment ~ "'; it may name " ~ segments | join(', ') ~ "."
            ) %}
        {% endfor %}
    {% endfor %}

    {% if setting('shop') not in ['sample', 'custom'] and shop_schema() == target.schema %}
        {% do exceptions.raise_compiler_error(
            "The var shop_schema and the profile's schema are both " ~ target.schema ~ "; give the models their own."
        ) %}
    {% endif %}
{% endmacro %}


{% macro check_consent_fits(shipped) %}
    {% set shop, consent = setting('shop'), setting('consent') %}
    {% set has_plugins = shop not in shipped or shop in ['woocommerce', 'custom'] %}
    {% if consent not in [none, 'subscribers'] and shop != 'woocommerce' %}
        {% do exceptions.raise_compiler_error(
            'The var consent names a plugin of WordPress. For this shop, unset it or write subscribers.'
        ) %}
    {% elif setting('consent_lists') and (consent == 'subscribers' or not has_plugins) %}
        {% do exceptions.raise_compiler_error(
            'The var consent_lists is set, and the consent of this shop has no lists. Unset it, and see never_mail.'
        ) %}
    {% elif setting('tell_the_shop') and not is_platform() %}
        {% do exceptions.raise_compiler_error(
            'The var tell_the_shop needs a platform. For this shop, unset it and pass on `sender suppress list`.'
        ) %}
    {% endif %}
{% endmacro %}

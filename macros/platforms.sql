{# A platform is a folder of models named stg_<shop>__<part>. docs/your-data.md lists the parts. #}

{% macro is_platform() %}
    {{ return(setting('shop') not in ['sample', 'sakila', 'tables', 'custom']) }}
{% endmacro %}


{# Whether the platform tells the stock and the price of each variant. #}
{% macro platform_has_variants() %}
    {{ return(setting('shop') in ['woocommerce', 'prestashop', 'shopify']) }}
{% endmacro %}


{# Whether it has the parts carts, wishes and stock. #}
{% macro platform_has_carts() %}
    {{ return(platform_has_variants()) }}
{% endmacro %}


{# Whether it has the parts item_texts, category_texts and closure. Shopify's come only by its API. #}
{% macro platform_has_texts() %}
    {{ return(setting('shop') in ['woocommerce', 'prestashop'] or (setting('shop') == 'shopify' and has_found('pull'))) }}
{% endmacro %}


{% macro platform_model(part) %}
    {{ return(ref('stg_' ~ setting('shop') ~ '__' ~ part)) }}
{% endmacro %}


{# The shop's timezone, language, currency or address: the var if it is set, or else what the platform says, or the default. #}
{% macro shop_setting(name) %}
    {% set of_platform = platform_setting(name) if var(name, none) is none and is_platform() %}
    {% if not of_platform %}
        {{ return(setting(name)) }}
    {% endif %}
    {% set wanted = what_is_wanted(setting_rules()[name], of_platform) %}
    {% if wanted %}
        {% do exceptions.raise_compiler_error(
            "The shop's own " ~ name ~ " is '" ~ of_platform ~ "'. Set the var " ~ name ~ " to " ~ wanted ~ "."
        ) %}
    {% endif %}
    {{ return(of_platform) }}
{% endmacro %}


{# A column of the platform's one row of settings, for a model whose SQL depends on it. None until that row is built. #}
{% macro platform_setting(name) %}
    {% if not execute %}
        {% do platform_model('settings') %}
        {{ return(none) }}
    {% endif %}
    {% set node = graph.nodes['model.' ~ project_name ~ '.stg_' ~ setting('shop') ~ '__settings'] %}
    {% set relation = api.Relation.create(node.database, node.schema, node.alias) %}
    {% set rows = run_query('select ' ~ name ~ ' from ' ~ relation) if name in columns_of(relation) %}
    {{ return(rows[0][0] if rows else none) }}
{% endmacro %}


{# The var shop_url without a slash at its end, as SQL. #}
{% macro shop_url_var() %}
    {{ return(as_text(literal(setting('shop_url').rstrip('/')) if setting('shop_url') else 'null', 255)) }}
{% endmacro %}


{# Such as 12.50 EUR / kg, with the decimal mark of the shop's language. #}
{% macro unit_price_text(amount, unit) %}
    {% set writes_a_point = shop_setting('language')[:2] in ['en', 'zh', 'ja', 'ko', 'he', 'hi', 'th'] %}
    {% set number = 'replace(' ~ as_text('cast(' ~ amount ~ ' as decimal(18, 2))') ~ ", '.', '" ~ ('.' if writes_a_point else ',') ~ "')" %}
    {% set text = 'concat(' ~ number ~ ', ' ~ literal(' ' ~ (shop_setting('currency') or '') ~ ' / ') ~ ', ' ~ as_text(unit) ~ ')' %}
    {{ return('case when ' ~ amount ~ ' > 0 and ' ~ as_text(unit) ~ " <> '' then " ~ text ~ ' end') }}
{% endmacro %}

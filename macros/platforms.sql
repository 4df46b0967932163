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


{# A table of a platform that puts a prefix before its tables' names. #}
{% macro prefixed_table(platform, name, is_optional=false) %}
    {% set relation = source(platform, name) %}
    {% if not execute %}
        {{ return(relation) }}
    {% endif %}
    {% set known_by = graph.sources['source.' ~ project_name ~ '.' ~ platform ~ '.' ~ name].source_meta.known_by %}
    {% set relation = relation.replace_path(identifier=table_prefix(relation, known_by) ~ name) %}
    {% if not is_optional %}
        {% do shop_columns(relation, [], advice='check the vars shop_schema and table_prefix') %}
    {% endif %}
    {{ return(relation) }}
{% endmacro %}


{#
    A table that `sender load` makes from a platform's export, named <platform>_<table>. A column that the yml has gained
    since the table was loaded reads as null, and an optional table that was never loaded has no rows.
#}
{% macro exported(name, is_optional=false) %}
    {% set platform = name.partition('_')[0] %}
    {% set relation = source(platform, name) %}
    {% set loaded = columns_of(relation) if is_optional else shop_columns(relation, [], advice='run `sender load ' ~ name ~ ' FILE`') %}
    {% set described = graph.sources['source.' ~ project_name ~ '.' ~ platform ~ '.' ~ name].columns if execute else {} %}
    {% set lacking = [] %}
    {% for column in described.values() if column.name not in loaded %}
        {% set nothing = {
            'boolean': '(' ~ as_integer('null') ~ ' <> 0)', 'decimal': as_decimal('null'), 'timestamp': as_timestamp('null'),
        }.get(column.data_type, as_text('null', 64)) %}
        {% do lacking.append(nothing ~ ' as ' ~ quoted(column.name)) %}
    {% endfor %}
    {% if not loaded %}
        {{ return('(select ' ~ lacking | join(', ') ~ ' from (select 1 as one) as nothing_yet where false)') }}
    {% endif %}
    {{ return('(select *, ' ~ lacking | join(', ') ~ ' from ' ~ relation ~ ')' if lacking else relation) }}
{% endmacro %}


{# What stands before the name of a table that every install has. #}
{% macro table_prefix(relation, known_by) %}
    {% if setting('table_prefix') is not none %}
        {{ return(setting('table_prefix')) }}
    {% endif %}
    {% set prefixes = [] %}
    {% for table in tables_beside(relation) if table.endswith(known_by) %}
        {% do prefixes.append(table[:-(known_by | length)]) %}
    {% endfor %}
    {% if prefixes | length != 1 %}
        {% do exceptions.raise_compiler_error(
            'The schema ' ~ relation.schema ~ (
                ' holds several installs; set the var table_prefix to one of ' ~ prefixes | sort | join(', ') if prefixes
                else ' has no table that ends in ' ~ known_by ~ ', or this user may not read it; check the var shop_schema'
            ) ~ '.'
        ) %}
    {% endif %}
    {{ return(prefixes[0]) }}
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

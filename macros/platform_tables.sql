{# Finds a platform's tables, in its own database or among the loaded ones. #}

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
    {% set advice = 'run ' ~ ('`sender pull` or ' if platform == 'shopify' else '') ~ '`sender load ' ~ name ~ ' FILE`' %}
    {% set loaded = columns_of(relation) if is_optional else shop_columns(relation, [], advice=advice) %}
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

{# Reads the columns of a shop's table, whatever types it has chosen. The table is aliased `shop`. #}

{# The columns of a shop table; stops the build if it lacks one that is required. #}
{% macro shop_columns(relation, required, advice='check the vars shop and shop_schema') %}
    {% set columns = columns_of(relation) %}
    {% set missing = required | reject('in', columns) | join(', ') %}
    {% if execute and (missing or not columns) and flags.WHICH in ['build', 'run'] %}
        {% do exceptions.raise_compiler_error(
            relation.schema ~ '.' ~ relation.identifier ~ (
                ' lacks the column ' ~ missing ~ '; see docs/your-data.md.' if columns
                else ' does not exist, or this user may not read it; ' ~ advice ~ '.'
            )
        ) %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}


{# A column that the shop may lack, which then reads as null. #}
{% macro optional(columns, name) %}
    {{ return(columns[name].sql if name in columns else 'null') }}
{% endmacro %}


{# The same for a text column that is passed on as the shop has it. #}
{% macro optional_text(columns, name) %}
    {{ return(passed_through(columns[name]) if name in columns else as_text('null', 64)) }}
{% endmacro %}


{# A column of the shop's own, unchanged except that text compares exactly and an instant is on the shop's clock. #}
{% macro passed_through(column) %}
    {% set value = 'shop.' ~ column.sql %}
    {% if column.kind == 'instant' %}
        {{ return(in_shop_time(instant_in_utc(value))) }}
    {% endif %}
    {{ return(as_text(value) if column.kind == 'text' else value) }}
{% endmacro %}


{# A time of the shop's. One that carries its zone is converted; any other is on the shop's clock already. #}
{% macro on_shop_clock(columns, name) %}
    {% if columns.get(name, {}).get('kind') == 'instant' %}
        {{ return(as_timestamp(passed_through(columns[name]))) }}
    {% endif %}
    {{ return(timestamp_or_null('shop.' ~ name)) }}
{% endmacro %}


{# The same for a column that the shop may lack, or may keep as text. #}
{% macro optional_time(columns, name) %}
    {% if name not in columns %}
        {{ return(as_timestamp('null')) }}
    {% elif columns[name].kind in ['instant', 'other'] %}
        {{ return(on_shop_clock(columns, name)) }}
    {% endif %}
    {{ return(as_timestamp(date_from_digits(as_text(columns[name].sql, 10)))) }}
{% endmacro %}


{# True, false, or null where the shop's word for it is unknown. #}
{% macro as_flag(columns, name) %}
    {% if columns.get(name, {}).get('kind') != 'text' %}
        {{ return('(' ~ as_integer('shop.' ~ name) ~ ' <> 0)') }}
    {% endif %}
    {% set word = 'lower(trim(' ~ as_text('shop.' ~ name) ~ '))' %}
    {{ return(
        'case when ' ~ word ~ " in ('1', 'true', 't', 'yes', 'y') then true when "
        ~ word ~ " in ('0', 'false', 'f', 'no', 'n') then false end"
    ) }}
{% endmacro %}


{# The same, for a flag that is false where it is empty or the shop lacks the column. #}
{% macro optional_flag(columns, name) %}
    {% if name not in columns %}
        {{ return('false') }}
    {% endif %}
    {% set is_empty = "coalesce(trim(" ~ as_text('shop.' ~ name) ~ "), '') = ''" %}
    {{ return('case when ' ~ is_empty ~ ' then false else ' ~ as_flag(columns, name) ~ ' end') }}
{% endmacro %}


{# The same, for a flag that is null where the shop lacks the column. #}
{% macro flag_or_null(columns, name) %}
    {{ return(as_flag(columns, name) if name in columns else '(' ~ as_integer('null') ~ ' <> 0)') }}
{% endmacro %}

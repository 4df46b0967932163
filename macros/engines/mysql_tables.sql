{# How a table is made on MySQL and MariaDB. Models choose keys with the configs `primary_key` and `indexed_by`. #}

{#
    Under repeatable read, a build would lock the shop's rows; without the timeout, a reader could hang it.
    Shops keep dates of all zeros, which MySQL would refuse to carry through a temporary table.
#}
{% macro mysql_session_settings() %}
    {{ return([
        'use ' ~ quoted(target.schema),
        'set session transaction isolation level read committed',
        'set names utf8mb4 collate ' ~ exact_collation() ~ ', session lock_wait_timeout = 30, '
            ~ 'tmp_table_size = 536870912, max_heap_table_size = 536870912, sort_buffer_size = 67108864, '
            ~ "sql_mode = replace(replace(@@sql_mode, 'NO_ZERO_IN_DATE', ''), 'NO_ZERO_DATE', '')",
        'commit',
    ]) }}
{% endmacro %}


{% macro mysql_prepare_session() %}
    {% for setting in mysql_session_settings() %}
        {% do adapter.execute(setting) %}
    {% endfor %}
{% endmacro %}


{# Managed hosts demand a primary key, so a table that names none gets a hidden one. MyISAM would ignore transactions. #}
{% macro mysql_create_table(relation, columns=[], primary_key=none, indexed_by=[]) %}
    {% set definitions = columns + [
        'primary key (' ~ primary_key | join(', ') ~ ')' if primary_key
        else '_row bigint auto_increment invisible primary key'
    ] %}
    {% for index in indexed_by %}
        {% do definitions.append('key (' ~ index | join(', ') ~ ')') %}
    {% endfor %}
    create table {{ relation }} ({{ definitions | join(', ') }})
    engine InnoDB default character set utf8mb4 collate {{ exact_collation() }}
{% endmacro %}


{% macro mysql__create_table_as(temporary, relation, sql) %}
    {{ mysql_create_table(relation, [], model_setting('primary_key'), model_setting('indexed_by') or []) }}
    {{ sql }}
{% endmacro %}

{% macro mariadb__create_table_as(temporary, relation, sql) %}
    {{ mysql__create_table_as(temporary, relation, sql) }}
{% endmacro %}


{% macro mysql__create_csv_table(model, agate_table) %}
    {% set columns = [] %}
    {% for name in agate_table.column_names %}
        {% set type = model.config.column_types.get(name) or adapter.convert_type(agate_table, loop.index0) %}
        {% do columns.append(quoted(name) ~ ' ' ~ ('datetime' if type == 'timestamp' else type)) %}
    {% endfor %}
    {% set sql = mysql_create_table(this, columns) %}
    {% call statement('_') %}{{ sql }}{% endcall %}
    {{ return(sql) }}
{% endmacro %}

{% macro mariadb__create_csv_table(model, agate_table) %}
    {{ return(mysql__create_csv_table(model, agate_table)) }}
{% endmacro %}


{% macro prepare_session() %}
    {% if by_engine(false, mysql=true) %}
        {% do mysql_prepare_session() %}
    {% endif %}
{% endmacro %}


{# Newer dbt wants a project's own configs under `meta`. #}
{% macro model_setting(name) %}
    {{ return((model.config.meta or {}).get(name)) }}
{% endmacro %}


{# Whether the server has already refused any second row with the same values in these columns. #}
{% macro is_held_by_key(relation, columns) %}
    {% set node = graph.nodes.get('model.' ~ project_name ~ '.' ~ relation.identifier) if execute and relation is not string %}
    {% set key = (node.config.meta or {}).get('primary_key') if node and node.config.materialized != 'view' %}
    {{ return(by_engine(false, mysql=true) and key and not key | reject('in', columns) | list) }}
{% endmacro %}

{#
    One of the ledger's tables, or an empty one of that shape while there is no ledger.
    `columns` maps each name to text, integer, date or timestamp. On DuckDB, the sender's plugin keeps a copy.
#}
{% macro ledger_table(name, columns) %}
    {% set relation = source('ledger', name) %}
    {% if not execute or target.type == 'duckdb' %}
        {{ return(relation) }}
    {% endif %}
    {% set relation = relation.replace_path(schema=moved_ledger_schema() or relation.schema) %}
    {% set present = columns_of(relation) %}
    {% if present and columns | reject('in', present) | list %}
        {% do exceptions.raise_compiler_error('The ledger is of an earlier release; run `sender ledger init`.') %}
    {% endif %}
    {{ return(relation if present else '(' ~ no_rows(columns) ~ ') as absent') }}
{% endmacro %}


{# Only for use while a model runs: dbt saves each variable that it reads while parsing, and this one has a password. #}
{% macro moved_ledger_schema() %}
    {% set url = env_var('PICKPOST_LEDGER_URL', '') %}
    {% set server = modules.re.match('(?:mysql|mariadb)[^:]*://(?:.*@)?([^:/]*)(?::(\\d+))?/', url) %}
    {% set is_elsewhere = server and target.type != 'trino' and (
        server[1].replace('localhost', '127.0.0.1') != target.server.replace('localhost', '127.0.0.1')
        or (server[2] or 3306) | int != (target.port or 3306)
    ) %}
    {% if url and (not server or is_elsewhere) %}
        {% do exceptions.raise_compiler_error(
            'dbt cannot read the ledger that PICKPOST_LEDGER_URL names. On this target it must be a schema '
            ~ 'on the MySQL server, with the host and port written as in profiles.yml.'
        ) %}
    {% endif %}
    {{ return(url.split('/')[-1].split('?')[0]) }}
{% endmacro %}


{# A select with these columns and no rows. #}
{% macro no_rows(columns) %}
    {% set empty = {
        'text': as_text('null', 65), 'integer': as_integer('null'), 'double': as_double('null'),
        'date': 'cast(null as date)', 'timestamp': as_timestamp('null'), 'boolean': 'false',
    } %}
    {% set selected = [] %}
    {% for name, kind in columns.items() %}
        {% do selected.append(empty[kind] ~ ' as ' ~ name) %}
    {% endfor %}
    {{ return('select ' ~ selected | join(', ') ~ ' from (select 1 as one) as nothing_yet where false') }}
{% endmacro %}

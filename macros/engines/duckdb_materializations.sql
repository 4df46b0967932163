{# DuckDB replaces a relation in one transaction, so dbt's own renaming back and forth would only take time. #}

{% materialization view, adapter='duckdb' %}
    {{ return(duckdb_materialize('view') if is_plain_model() else dbt.materialization_view_default()) }}
{% endmaterialization %}

{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {{ return(duckdb_materialize('table') if is_plain_model() else dbt.materialization_table_duckdb()) }}
{% endmaterialization %}


{% macro is_plain_model() %}
    {% set extras = config.get('contract').enforced or config.get('sql_header') or config.get('persist_docs') %}
    {{ return(model.language == 'sql' and not extras) }}
{% endmacro %}


{% macro duckdb_materialize(type) %}
    {% set existing = load_cached_relation(this) %}
    {% do adapter.drop_relation(existing) if existing and existing.type != type %}
    {% if pre_hooks %}
        {{ run_hooks(pre_hooks, inside_transaction=false) }}
        {{ run_hooks(pre_hooks) }}
    {% endif %}
    {% set batches = duckdb_batches(sql) if type == 'table' else [sql] %}
    {% call statement('main') %}
        create or replace {{ type }} {{ this }} as (
            {{ batches[0] }}
        );
        {{ duckdb_inserts(this, batches[1:]) if batches[1:] }}
    {% endcall %}
    {{ run_hooks(post_hooks) if post_hooks }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) if post_hooks }}
    {{ return({'relations': [this.incorporate(type=type)]}) }}
{% endmacro %}


{% macro duckdb__create_table_as(temporary, relation, compiled_code, language='sql') %}
    {%- set batches = duckdb_batches(compiled_code) -%}
    {{ dbt.duckdb__create_table_as(temporary, relation, batches[0], language, **kwargs) }}
    {{- duckdb_inserts(relation.include(database=not temporary, schema=not temporary), batches[1:]) }}
{% endmacro %}


{# With `meta.is_sorted`, the rows are stored in the order of the primary key, as they always are on MySQL. #}
{% macro duckdb_batches(query) %}
    {# As a pattern, so that it is left to the contract's check to name a column that is missing. #}
    {% set batches, key = [], (model_setting('primary_key') or []) | join('|') %}
    {% for batch in batches_of(query) %}
        {% do batches.append(
            'select * from (' ~ batch ~ '\n) order by columns(' ~ literal('^(' ~ key ~ ')$') ~ ')'
            if model_setting('is_sorted') else batch
        ) %}
    {% endfor %}
    {{ return(batches) }}
{% endmacro %}


{% macro duckdb_inserts(relation, batches) %}
    {%- for batch in batches %}
        insert into {{ relation }} by name {{ batch }};
    {%- endfor %}
{% endmacro %}

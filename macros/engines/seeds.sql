{# dbt-duckdb reads a seed from where the project was first parsed, even after the folder is moved or copied. #}
{% macro duckdb__load_csv_rows(model, agate_table) %}
    {{ return(dbt.duckdb__load_csv_rows(dict(model, root_path=adapter.config.project_root), agate_table)) }}
{% endmacro %}

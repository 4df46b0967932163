{# Appends to `build_log`, which no model can be: it is written before the first model and after the last. #}
{% macro append_to_build_log(scope, status) %}
    {% set build_log = api.Relation.create(target.database, target.schema, 'build_log') %}
    {% do run_query(
        'create table if not exists ' ~ build_log ~ ' (logged_order bigint, scope varchar(16), status varchar(16), '
        ~ 'built_at ' ~ timestamp_type() ~ by_engine(')', mysql=', primary key (scope, logged_order))')
    ) %}
    {% set entry %}
        insert into {{ build_log }}
        select coalesce(max(logged_order), 0) + 1, '{{ scope }}', '{{ status }}', {{ timestamp_literal(utc_now()) }}
        from {{ build_log }}
    {% endset %}
    {% do run_query(entry) %}
    {% if by_engine(false, mysql=true) %}
        {% do run_query('commit') %}
    {% endif %}
{% endmacro %}

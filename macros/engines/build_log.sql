{# Appends to `build_log`, which no model can be: it is written before the first model and after the last. #}
{% macro append_to_build_log(scope, status) %}
    {% do run_query(
        'create table if not exists ' ~ build_log() ~ ' (logged_order bigint, scope varchar(16), status varchar(16), '
        ~ 'invocation_id varchar(36), built_at ' ~ timestamp_type() ~ by_engine(')', mysql=', primary key (scope, logged_order))')
    ) %}
    {% set entry %}
        insert into {{ build_log() }}
        select
            coalesce(max(logged_order), 0) + 1, '{{ scope }}', '{{ status }}', '{{ invocation_id }}',
            {{ timestamp_literal(utc_now()) }}
        from {{ build_log() }}
    {% endset %}
    {% do run_query(entry) %}
    {% if by_engine(false, mysql=true) %}
        {% do run_query('commit') %}
    {% endif %}
{% endmacro %}


{# Whether no other build has started or ended on this scope since ours began. #}
{% macro ran_alone(scope) %}
    {% set latest = run_query(
        'select invocation_id from ' ~ build_log() ~ " where scope = '" ~ scope ~ "' order by logged_order desc limit 1"
    ) %}
    {{ return(latest[0][0] == invocation_id) }}
{% endmacro %}


{% macro build_log() %}
    {{ return(api.Relation.create(target.database, target.schema, 'build_log')) }}
{% endmacro %}

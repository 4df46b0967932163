{# Runs after each model in models/push/, and fails it if it lacks a column that has a `data_type` in _push.yml. #}
{% macro check_contract() %}
    {% if execute %}
        {% set promised = model.columns.values() | selectattr('data_type') | map(attribute='name') %}
        {% set missing = promised | reject('in', columns_of(this)) | join(', ') %}
        {% if missing %}
            {% do exceptions.raise_compiler_error(
                model.name ~ ' lacks the column ' ~ missing ~ ', which the sender reads; see models/push/_push.yml.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}

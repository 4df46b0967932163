{# Alters an incremental table as `on_schema_change` says, and returns the columns to fill from the new rows. #}
{% macro mysql_fit_columns(relation, new_rows) %}
    {% set policy = incremental_validate_on_schema_change(config.get('on_schema_change'), default='ignore') %}
    {% set old, new = mysql_column_types(relation), mysql_column_types(new_rows) %}
    {% set added, removed = new | reject('in', old) | list, old | reject('in', new) | list %}
    {% set changes, retyped = [], [] %}

    {% for name in new if name in old %}
        {% if old[name].type != new[name].type %}
            {% do retyped.append(name) %}
        {% elif new[name].type == 'varchar' and new[name].width > old[name].width %}
            {% do changes.append('modify ' ~ name ~ ' ' ~ new[name].definition) %}
        {% endif %}
    {% endfor %}
    {% if policy == 'fail' and added + removed + retyped %}
        {% do exceptions.raise_compiler_error(
            'The columns of ' ~ model.name ~ ' have changed (' ~ (added + removed + retyped) | join(', ')
            ~ '), and its on_schema_change is fail. Choose another, or build it with --full-refresh.'
        ) %}
    {% endif %}

    {% for name in added if policy != 'ignore' %}
        {% do changes.append('add ' ~ name ~ ' ' ~ new[name].definition) %}
    {% endfor %}
    {% for name in removed + retyped if policy == 'sync_all_columns' %}
        {% do changes.append('modify ' ~ name ~ ' ' ~ new[name].definition if name in new else 'drop ' ~ name) %}
    {% endfor %}
    {# MySQL makes a column `not null` if its first select could not be, and later rows will have no value for it. #}
    {% for name in removed if policy == 'append_new_columns' and not old[name].is_nullable %}
        {% do changes.append('modify ' ~ name ~ ' ' ~ old[name].definition) %}
    {% endfor %}
    {% if changes %}
        {% do run_query('alter table ' ~ relation ~ ' ' ~ changes | join(', ')) %}
    {% endif %}
    {{ return((old if policy == 'ignore' else new) | list) }}
{% endmacro %}


{# By quoted name. #}
{% macro mysql_column_types(relation) %}
    {% set query %}
        select
            {{ as_text('column_name') }} as name, {{ as_text('data_type') }} as type,
            {{ as_text('column_type') }} as definition, character_maximum_length as width,
            is_nullable = 'YES' as is_nullable
        from information_schema.columns
        where {{ is_relation(relation) }} and column_name <> '_row'
        order by ordinal_position
    {% endset %}
    {% set columns = {} %}
    {% for column in run_query(query) %}
        {% do columns.update({quoted(column.name | lower): column}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}

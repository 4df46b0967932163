{#
    Runs a model again and again, each time with its last result in place of the model named by
    `meta.starts_from`, until no row is new or `meta.max_rounds` is reached. Each round is stored,
    because chained CTEs take exponential time on MariaDB and recursive ones cannot aggregate.
#}
{% materialization iterated, default %}
    {% set start = ref(model_setting('starts_from')) %}
    {% set scratch = [scratch_table('even'), scratch_table('odd')] %}
    {% set rounds = namespace(last=start, is_settled=false) %}
    {% do prepare_session() %}

    {% for round in range(model_setting('max_rounds')) %}
        {% if not rounds.is_settled %}
            {% set next = scratch[round % 2] %}
            {% do run_query('drop table if exists ' ~ next) %}
            {% call statement('main') %}
                {{ create_table_as(false, next, sql | replace(start | string, rounds.last | string)) }}
            {% endcall %}
            {% set new_rows = run_query(
                'select count(*) from (select * from ' ~ next ~ ' except select * from ' ~ rounds.last ~ ') as changed'
            ) %}
            {% set rounds.is_settled = new_rows[0][0] == 0 %}
            {% set rounds.last = next %}
        {% endif %}
    {% endfor %}

    {% if not rounds.is_settled %}
        {% set complaint = model.name ~ ' was still changing after its last round (max_rounds is '
            ~ model_setting('max_rounds') ~ '), so its result is unfinished. Raise max_rounds in that model.' %}
        {# `--quiet` hides a warning, and not what is printed. #}
        {% do print(complaint) if flags.QUIET %}
        {% do exceptions.warn(complaint) %}
    {% endif %}

    {% set relation = this.incorporate(type='table') %}
    {% do run_query('drop table if exists ' ~ relation) %}
    {% do run_query('alter table ' ~ rounds.last ~ ' rename to ' ~ by_engine(relation.identifier, mysql=relation, trino=relation)) %}
    {% for table in scratch %}
        {% do run_query('drop table if exists ' ~ table) %}
    {% endfor %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}

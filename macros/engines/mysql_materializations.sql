{# dbt-mysql's own materializations show readers a missing table. With these, a reader sees the old or the new. #}

{% materialization view, adapter='mysql' %}{{ return(mysql_materialize('view')) }}{% endmaterialization %}
{% materialization view, adapter='mariadb' %}{{ return(mysql_materialize('view')) }}{% endmaterialization %}
{% materialization table, adapter='mysql' %}{{ return(mysql_materialize('table')) }}{% endmaterialization %}
{% materialization table, adapter='mariadb' %}{{ return(mysql_materialize('table')) }}{% endmaterialization %}
{% materialization incremental, adapter='mysql' %}{{ return(mysql_materialize('table')) }}{% endmaterialization %}
{% materialization incremental, adapter='mariadb' %}{{ return(mysql_materialize('table')) }}{% endmaterialization %}


{% macro mysql_materialize(type) %}
    {% set relation = this.incorporate(type=type) %}
    {% set existing = load_cached_relation(this) %}
    {% do mysql_prepare_session() %}
    {% if pre_hooks %}
        {{ run_hooks(pre_hooks, inside_transaction=false) }}
        {{ run_hooks(pre_hooks) }}
    {% endif %}

    {% if existing and existing.type != type %}
        {% do adapter.drop_relation(existing) %}
        {% set existing = none %}
    {% endif %}
    {% if type == 'view' %}
        {# The reader's rights apply, so the view outlives the account that built it. #}
        {% call one_thread_at_a_time() %}
            {% call statement('main') %}create or replace sql security invoker view {{ relation }} as {{ sql }}{% endcall %}
        {% endcall %}
    {% elif is_incremental() %}
        {% do mysql_replace_rows(relation) %}
    {% else %}
        {% do mysql_swap_table(relation, existing) %}
    {% endif %}

    {% do apply_grants(relation, config.get('grants'), should_revoke=existing is not none) if config.get('grants') %}
    {{ run_hooks(post_hooks) if post_hooks }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) if post_hooks }}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{% macro mysql_swap_table(relation, existing) %}
    {% set new, old = scratch_table('new'), scratch_table('old') %}
    {% do adapter.execute('drop table if exists ' ~ new ~ ', ' ~ old) %}
    {% do mysql_fill_table(new) %}
    {% do adapter.execute('analyze table ' ~ new) %}
    {% call one_thread_at_a_time() %}
        {% do adapter.execute(
            'rename table ' ~ (relation ~ ' to ' ~ old ~ ', ' if existing else '') ~ new ~ ' to ' ~ relation
        ) %}
    {% endcall %}
    {% do adapter.execute('drop table if exists ' ~ old) if existing %}
{% endmacro %}


{% macro mysql_fill_table(relation) %}
    {% set batches = batches_of(sql) %}
    {% if batches | length == 1 %}
        {% call statement('main') %}{{ create_table_as(false, relation, sql) }}{% endcall %}
    {% else %}
        {% do write(create_table_as(false, relation, sql)) %}
        {% call statement('empty') %}
            {{ mysql_create_table(relation, [], model_setting('primary_key')) }} {{ batches[0] }} limit 0
        {% endcall %}
        {% set count = mysql_insert_batches(relation, batches) %}
        {# An index is made faster from all rows than kept up while they come. #}
        {% for index in model_setting('indexed_by') or [] %}
            {% do adapter.execute('alter table ' ~ relation ~ ' add key (' ~ index | join(', ') ~ ')') %}
        {% endfor %}
        {% do store_raw_result('main', 'SUCCESS ' ~ count, 'SUCCESS', count) %}
    {% endif %}
{% endmacro %}


{# Returns the number of rows. dbt-mysql's own profile types have one connection for a model, and take them in turn. #}
{% macro mysql_insert_batches(relation, batches) %}
    {% set inserts, counts = [], [] %}
    {% for batch in batches %}
        {% do inserts.append('insert into ' ~ relation ~ ' ' ~ batch) %}
    {% endfor %}
    {% if adapter.execute_side_by_side is defined %}
        {{ return(adapter.execute_side_by_side(inserts, mysql_session_settings())) }}
    {% endif %}
    {% for insert in inserts %}
        {% do counts.append(adapter.execute(insert)[0].rows_affected) %}
        {% do adapter.execute('commit') %}
    {% endfor %}
    {{ return(counts | sum) }}
{% endmacro %}


{# Rows that share a `unique_key` with a new row make way for it, in one transaction. #}
{% macro mysql_replace_rows(relation) %}
    {% set new, key = scratch_table('new'), config.get('unique_key') %}
    {% set key = [key] if key is string else key %}
    {% do adapter.execute('drop table if exists ' ~ new) %}
    {% call statement('main') %}{{ mysql_create_table(new) }} {{ sql }}{% endcall %}
    {% set columns = mysql_fit_columns(relation, new) | join(', ') %}
    {% if key %}
        {% call statement('make_way') %}
            delete kept from (select distinct {{ key | join(', ') }} from {{ new }}) as replaced
            straight_join {{ relation }} as kept using ({{ key | join(', ') }})
        {% endcall %}
    {% endif %}
    {% do adapter.execute('insert into ' ~ relation ~ ' (' ~ columns ~ ') select ' ~ columns ~ ' from ' ~ new) %}
    {% do adapter.execute('commit') %}
    {% do adapter.execute('drop table ' ~ new) %}
{% endmacro %}


{# MySQL revises the views that read a replaced relation, and two such revisions of one view deadlock. #}
{% macro one_thread_at_a_time() %}
    {% set name = literal('pickpost-ddl:' ~ local_md5(target.schema)) %}
    {% do adapter.execute('do get_lock(' ~ name ~ ', 600)') %}
    {% do caller() %}
    {% do adapter.execute('do release_lock(' ~ name ~ ')') %}
{% endmacro %}


{% macro scratch_table(suffix) %}
    {{ return(this.incorporate(type='table', path={'identifier': this.identifier ~ '__' ~ suffix})) }}
{% endmacro %}

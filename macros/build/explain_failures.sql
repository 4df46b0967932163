{#
    dbt only counts a test's failures. This prints the first rows, and the traffic task behind a bad condition.
    `print`, because `--quiet` hides what is logged.
#}
{% macro explain_failures(results) %}
    {% for result in results if execute %}
        {% if result.node.resource_type == 'test' and result.status in ['fail', 'warn'] %}
            {% do print_failing_rows(result) %}
        {% elif result.status == 'error' and result.node.name in ['traffic_task_items', 'traffic_task_customers'] %}
            {% do print_suspect_tasks(result.node.name.split('_')[-1], result.message) %}
        {% elif result.status == 'error' and result.node.resource_type == 'seed' %}
            {% do print('If you edited ' ~ result.node.original_file_path ~ ', check that it is saved with commas and in UTF-8.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro print_failing_rows(result) %}
    {% do prepare_session() %}
    {% set rows = run_query('select * from (\n' ~ result.node.compiled_code ~ '\n) as failing limit 10') %}
    {% do print(result.node.name ~ ' found ' ~ result.failures ~ ':') %}
    {% for row in rows %}
        {% do print('    ' ~ row.items() | map('join', ' = ') | join(', ')) %}
    {% endfor %}
{% endmacro %}


{# The database quotes the word that it stumbled on; where no condition holds that word, all are listed. #}
{% macro print_suspect_tasks(field, message) %}
    {% set tasks, suspects = traffic_tasks() | selectattr(field) | list, [] %}
    {% set word = modules.re.search('[\'"](\\w+)', message) %}
    {% for task in tasks if word and word[1] in task[field] %}
        {% do suspects.append(task) %}
    {% endfor %}
    {% for task in suspects or tasks %}
        {% do print('Traffic task ' ~ task.name ~ ': check ' ~ field ~ ': ' ~ task[field]) %}
    {% endfor %}
{% endmacro %}


{% macro say_when_building(words) %}
    {% do print(words) if execute and flags.WHICH in ['build', 'run'] %}
{% endmacro %}

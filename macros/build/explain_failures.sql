{#
    dbt only counts a test's failures. This prints the first rows, and the var behind a bad condition.
    `print`, because `--quiet` hides what is logged.
#}
{% macro explain_failures(results) %}
    {% for result in results if execute %}
        {% if result.node.resource_type == 'test' and result.status in ['fail', 'warn'] %}
            {% do print_failing_rows(result) %}
        {% elif result.status == 'error' and result.node.resource_type == 'seed' %}
            {% do print('If you edited ' ~ result.node.original_file_path ~ ', check that it is saved with commas and in UTF-8.') %}
        {% elif result.status == 'error' %}
            {% do print_suspect_conditions(result.node.name, result.message) %}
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
{% macro print_suspect_conditions(model_name, message) %}
    {% set conditions, suspects = {}, [] %}
    {% set vars_by_model = {
        'items_set_aside': ['merchandise', 'not_merchandise', 'never_offer'],
        'shop_items': ['private_items'],
        'mail_audience': ['never_mail'],
    } %}
    {% for name in vars_by_model.get(model_name, []) if setting(name) %}
        {% do conditions.update({'Check the var ' ~ name: setting(name)}) %}
    {% endfor %}
    {% for field in ['items', 'customers'] if model_name == 'traffic_task_' ~ field %}
        {% for task in traffic_tasks() if task[field] %}
            {% do conditions.update({'Traffic task ' ~ task.name ~ ': check ' ~ field: task[field]}) %}
        {% endfor %}
    {% endfor %}
    {% for field in ['items', 'customers'] if model_name == 'campaign_' ~ field %}
        {% for campaign in campaigns() if campaign[field] %}
            {% do conditions.update({'Campaign ' ~ campaign.name ~ ': check ' ~ field: campaign[field]}) %}
        {% endfor %}
    {% endfor %}
    {% set word = modules.re.search('[\'"](\\w+)', message) %}
    {% for label, condition in conditions.items() if word and word[1] in condition %}
        {% do suspects.append(label) %}
    {% endfor %}
    {% for label in suspects or conditions %}
        {% do print(label ~ ': ' ~ conditions[label]) %}
    {% endfor %}
{% endmacro %}


{% macro say_when_building(words) %}
    {% do print(words) if execute and flags.WHICH in ['build', 'run'] %}
{% endmacro %}

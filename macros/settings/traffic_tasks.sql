{# The var traffic_tasks, checked, with defaults filled in and a `task_id` for each. #}
{% macro traffic_tasks() %}
    {% set listed, tasks = var('traffic_tasks', none) or [], [] %}
    {% if listed is string or listed is mapping or listed is not sequence or listed | length > 50 %}
        {% do exceptions.raise_compiler_error('The var traffic_tasks must be a list of at most 50 tasks.') %}
    {% endif %}
    {% for fields in listed %}
        {% set task = checked_task(fields, loop.index) %}
        {% if tasks | selectattr('name', 'eq', task.name) | selectattr('environment', 'eq', task.environment) | list %}
            {% do reject_task(task.name, 'name', 'is used twice in ' ~ task.environment) %}
        {% endif %}
        {% do tasks.append(task) %}
    {% endfor %}
    {{ return(tasks) }}
{% endmacro %}


{% macro checked_task(fields, task_id) %}
    {% if fields is not mapping %}
        {% do reject_task('number ' ~ task_id, 'name', 'is missing') %}
    {% endif %}
    {% set label, is_share = fields.get('name') or 'number ' ~ task_id, fields.get('kind') == 'share' %}
    {% set rules = {
        'name': {'is': 'name'},
        'environment': {'default': 'prod', 'one_of': ['prod', 'prepub']},
        'items': {'is': 'condition'},
        'customers': {'default': none, 'is': 'condition'},
        'kind': {'default': 'quantity', 'one_of': ['quantity', 'share']},
        'target': {'is': 'share'} if is_share else {'from': 1, 'to': 1000000000},
        'per': {'default': 'task', 'one_of': ['item', 'task']} if is_share else {'one_of': ['item', 'task']},
        'period': {'one_of': ['day', 'week', 'total']},
        'logic': {'default': 'at_least', 'one_of': ['at_least', 'exactly']},
        'event': {'default': 'expose', 'one_of': ['expose'] if is_share else ['expose', 'click', 'like']},
        'starts_on': {'default': '1900-01-01', 'is': 'date'},
        'ends_on': {'default': '2999-12-31', 'is': 'date'},
    } %}
    {% for field in fields if field not in rules %}
        {% do reject_task(label, field, 'is not a field; the fields are ' ~ rules | join(', ')) %}
    {% endfor %}

    {% set task = {'task_id': task_id} %}
    {% for field, rule in rules.items() %}
        {% set value = fields.get(field) %}
        {% if value is none and 'default' not in rule %}
            {% do reject_task(label, field, 'is missing') %}
        {% elif value is not none and what_is_wanted(rule, value) %}
            {% do reject_task(label, field, "is '" ~ value ~ "'; it must be " ~ what_is_wanted(rule, value)) %}
        {% endif %}
        {% do task.update({field: rule.default if value is none else value}) %}
    {% endfor %}
    {% if task.ends_on | string < task.starts_on | string %}
        {% do reject_task(label, 'ends_on', 'is before starts_on') %}
    {% endif %}
    {{ return(task) }}
{% endmacro %}


{% macro reject_task(label, field, complaint) %}
    {% do exceptions.raise_compiler_error('Traffic task ' ~ label ~ ': ' ~ field ~ ' ' ~ complaint ~ '.') %}
{% endmacro %}

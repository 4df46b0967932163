{{ config(enabled=uses('traffic'), meta={'primary_key': ['task_id']}) }}

-- The var traffic_tasks as a table. The first select has no rows; it fixes the types.
{{ no_rows({
    'task_id': 'integer', 'task': 'text', 'environment': 'text', 'kind': 'text', 'target': 'double', 'per': 'text',
    'period_length': 'text', 'logic': 'text', 'event': 'text', 'audience': 'text',
    'starts_on': 'date', 'ends_on': 'date',
}) }}

{% for task in traffic_tasks() %}
    union all
    select
        {{ task.task_id }},
        {{ literal(task.name) }},
        '{{ task.environment }}',
        '{{ task.kind }}',
        {{ as_double(task.target) }},
        '{{ task.per }}',
        '{{ task.period }}',
        '{{ task.logic }}',
        '{{ task.event }}',
        '{{ "some" if task.customers else "everyone" }}',
        date '{{ task.starts_on }}',
        date '{{ task.ends_on }}'
{% endfor %}

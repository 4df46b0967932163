{# For a model whose rows each say what is wrong. #}
{% test no_problems(model) %}
select * from {{ model }}
{% endtest %}

{# Like not_null, but names the rows by their key. #}
{% test filled(model, column_name, key) %}
select {{ key }} from {{ model }} where {{ column_name }} is null
{% endtest %}

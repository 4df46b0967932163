{# Like `filled`, for several columns in one pass. #}
{% test all_filled(model, columns) %}
select {{ columns | join(', ') }} from {{ model }} where {{ columns | join(' is null or ') }} is null
{% endtest %}

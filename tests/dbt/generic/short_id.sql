{# An id has at most 64 characters, which is what the ledger and MySQL's indexes hold. #}
{% test short_id(model, column_name) %}
select {{ column_name }} from {{ model }}
where {{ character_count(column_name) ~ ' > 64' if has_text_id(model, column_name) else 'false' }}
{% endtest %}

{# A language code in one spelling: pt_BR becomes pt-br. #}
{% macro language_tag(code) %}
    {{ return(as_text('replace(lower(trim(' ~ as_text(code) ~ ")), '_', '-')", 35)) }}
{% endmacro %}


{% macro without_region(tag) %}
    {{ return(remove_matches(tag, '-.*')) }}
{% endmacro %}


{# A phrase with its placeholders filled: filled_in('text', title='items.title') puts that column for {title}. #}
{% macro filled_in(text) %}
    {% set sql = namespace(text=text) %}
    {% for name, value in kwargs.items() %}
        {% set sql.text = 'replace(' ~ sql.text ~ ", '{" ~ name ~ "}', coalesce(" ~ value ~ ", ''))" %}
    {% endfor %}
    {{ return(sql.text) }}
{% endmacro %}

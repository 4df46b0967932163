{# A language code in one spelling: pt_BR becomes pt-br. #}
{% macro language_tag(code) %}
    {{ return(as_text('replace(lower(trim(' ~ as_text(code) ~ ")), '_', '-')", 35)) }}
{% endmacro %}


{# de-at becomes de. Traditional Chinese is zh-hant, as its readers cannot be given the simplified script of zh. #}
{% macro without_region(tag) %}
    {% set is_traditional = matches(tag, '^zh-(hant|tw|hk|mo)(-|$)') %}
    {{ return('case when ' ~ is_traditional ~ " then 'zh-hant' else " ~ remove_matches(tag, '-.*') ~ ' end') }}
{% endmacro %}


{# A phrase with its placeholders filled: filled_in('text', title='items.title') puts that column for {title}. #}
{% macro filled_in(text) %}
    {% set sql = namespace(text=text) %}
    {% for name, value in kwargs.items() %}
        {% set sql.text = 'replace(' ~ sql.text ~ ", '{" ~ name ~ "}', coalesce(" ~ value ~ ", ''))" %}
    {% endfor %}
    {{ return(sql.text) }}
{% endmacro %}


{# Joins the phrase of a kind of reason. The sender takes another wording where a mail would say the same twice. #}
{% macro is_phrase_of_reason(phrases, language, reason_kind) %}
    {{ phrases }}.language = {{ language }} and {{ phrases }}.phrase = concat('reason_', {{ reason_kind }})
{% endmacro %}

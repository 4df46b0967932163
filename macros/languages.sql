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


{#
    Joins a pick to its row of reason_wordings, aliased `wordings`. Picks with one reason take its wordings in turn.
    The two halves of a shortlist start apart, as one mail may hold the best of each.
#}
{% macro is_wording_of(pick, reader) %}
    wordings.language = {{ reader }}.language
    and wordings.reason_kind = {{ pick }}.reason_kind
    and wordings.turn = 1 + mod(
        {{ pick }}.nth_use_of_reason
        - case when {{ pick }}.is_favorite or {{ reader }}.favorite_category is null then 1 else 0 end,
        3
    )
{% endmacro %}

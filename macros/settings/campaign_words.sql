{% macro longest_words() %}
    {{ return({'subject': 200, 'heading': 200, 'text': 3000, 'button': 80}) }}
{% endmacro %}


{# The words among these fields, checked, each as {language: text}. A text for all languages stands under ''. #}
{% macro campaign_words(name, fields, has_no_items=false) %}
    {% set words = {} %}
    {% set known = words_in_braces() | reject('in', ['title', 'count'] if has_no_items else []) | list %}
    {% for field, longest in longest_words().items() if fields.get(field) is not none %}
        {% set texts = {} %}
        {% for language, text in (fields[field] if fields[field] is mapping and fields[field] else {'': fields[field]}).items() %}
            {% if language != '' and (language is not string or what_is_wanted({'is': 'language'}, language)) %}
                {% do reject_campaign(name, field, "has the language '" ~ language ~ "'; put quotes around a text that starts "
                    ~ 'with a brace, and around a code such as "no"') %}
            {% elif what_is_wanted({'is': 'text'}, text) or text | string | length > longest %}
                {% do reject_campaign(name, field, 'must be text in quotes, of at most ' ~ longest ~ ' characters') %}
            {% endif %}
            {% for word in modules.re.findall('[{](\\w*)[}]', text | string) if word not in known %}
                {% do reject_campaign(name, field, 'has {' ~ word ~ '}; braces may hold ' ~ known | join(', ')) %}
            {% endfor %}
            {% do texts.update({language | lower | replace('_', '-'): text | string | trim}) %}
        {% endfor %}
        {% do words.update({field: texts}) %}
    {% endfor %}
    {{ return(words) }}
{% endmacro %}


{# What the sender fills into any phrase of a kind. #}
{% macro words_in_braces() %}
    {{ return(['shop', 'name', 'title', 'count', 'code', 'last_day']) }}
{% endmacro %}


{# A variant's own words for campaigns, checked, by campaign. #}
{% macro varied_words(variant, by_campaign) %}
    {% set found = {} %}
    {% for name, fields in (by_campaign if by_campaign is mapping else {by_campaign | string: none}).items() %}
        {% if name not in campaigns() | map(attribute='name') | list
            or fields is not mapping or fields | reject('in', longest_words()) | list %}
            {% do exceptions.raise_compiler_error(
                'In the var experiment, the variant ' ~ variant ~ ' has the campaign ' ~ name ~ '; it must be one of '
                ~ 'the var campaigns, with its own ' ~ longest_words() | join(', ') ~ ', as in {sale: {subject: "..."}}.'
            ) %}
        {% endif %}
        {% do found.update({name: campaign_words(name, fields)}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

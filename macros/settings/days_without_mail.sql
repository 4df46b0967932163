{# The var days_without_mail, checked. Each entry has a `kind` (weekday, dates or yearly), a `first` and a `last`. #}
{% macro days_without_mail() %}
    {% set listed, entries = var('days_without_mail', none) or [], [] %}
    {% set weekdays = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] %}
    {% for written in (listed if listed is sequence and listed is not string and listed is not mapping else [listed]) %}
        {% set ends = (written | string | lower).split(' to ') | map('trim') | list %}
        {% set first, last = ends[0], ends[-1] %}
        {% if ends | length == 1 and first in weekdays %}
            {% do entries.append({'kind': 'weekday', 'first': weekdays.index(first) + 1}) %}
        {% elif ends | length <= 2 and is_date(first) and is_date(last) and first <= last %}
            {% do entries.append({'kind': 'dates', 'first': first, 'last': last}) %}
        {% elif ends | length <= 2 and is_date('2000-' ~ first) and is_date('2000-' ~ last) %}
            {% for start, end in ([(first, last)] if first <= last else [(first, '12-31'), ('01-01', last)]) %}
                {% do entries.append({'kind': 'yearly', 'first': start, 'last': end}) %}
            {% endfor %}
        {% else %}
            {% do exceptions.raise_compiler_error(
                "The var days_without_mail has '" ~ written ~ "'; it must list days such as sunday, 2027-03-26, "
                ~ '12-25 for every year, or 12-24 to 01-01.'
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}

{# For `9 to 20:30`, the minute of the day at which that begins and how many it lasts. None for any other text. #}
{% macro minutes_of(hours) %}
    {% set time = '([01]?\\d|2[0-3]|24(?!:(?!00)))(?::([0-5]\\d))?' %}
    {% set parts = modules.re.fullmatch(time ~ ' +to +' ~ time, hours | string | trim) %}
    {% if not parts %}
        {{ return(none) }}
    {% endif %}
    {% set first, last = 60 * parts[1] | int + parts[2] | int, 60 * parts[3] | int + parts[4] | int %}
    {{ return(none if first == last else {'first': first, 'minutes': (last - first) % 1440 or 1440}) }}
{% endmacro %}

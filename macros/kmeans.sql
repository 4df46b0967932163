{# An aggregate over a point's rows, one per center: the number of the nearest, which rides in the last two digits. #}
{% macro nearest_center(point, center) %}
    {% set squares = [] %}
    {% for axis in ['r', 'f', 'm'] %}
        {% set gap = '(' ~ point ~ '.' ~ axis ~ ' - ' ~ center ~ '.' ~ axis ~ ')' %}
        {% do squares.append(gap ~ ' * ' ~ gap) %}
    {% endfor %}
    {{ return('mod(min((' ~ squares | join(' + ') ~ ') * 100 + ' ~ as_integer(center ~ '.center_number') ~ '), 100)') }}
{% endmacro %}


{# The mean of integers, rounded alike on every engine. #}
{% macro whole_mean(column) %}
    {{ return(as_integer('floor(' ~ ratio('sum(' ~ column ~ ')', 'count(*)') ~ ' + 0.5e0)')) }}
{% endmacro %}

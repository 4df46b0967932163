{# Between two rows that have the scaled features r, f and m. Squared, which keeps the order and stays exact. #}
{% macro distance(one, other) %}
    {% set squares = [] %}
    {% for axis in ['r', 'f', 'm'] %}
        {% set gap = '(' ~ one ~ '.' ~ axis ~ ' - ' ~ other ~ '.' ~ axis ~ ')' %}
        {% do squares.append(gap ~ ' * ' ~ gap) %}
    {% endfor %}
    {{ return('(' ~ squares | join(' + ') ~ ')') }}
{% endmacro %}


{# A condition: none of `all_centers` is nearer to the point than this center. The lower number wins a tie. #}
{% macro is_nearest_center(point, center, all_centers) %}
    not exists (
        select 1 from {{ all_centers }} as rival
        where
            rival.center_number <> {{ center }}.center_number
            and case
                when rival.center_number < {{ center }}.center_number
                    then {{ distance(point, 'rival') }} <= {{ distance(point, center) }}
                else {{ distance(point, 'rival') }} < {{ distance(point, center) }}
            end
    )
{% endmacro %}


{# The mean of integers, rounded alike on every engine. #}
{% macro whole_mean(column) %}
    {{ return(as_integer('floor(' ~ ratio('sum(' ~ column ~ ')', 'count(*)') ~ ' + 0.5e0)')) }}
{% endmacro %}

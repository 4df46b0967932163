{# The columns of candidate_signals that are signals, in order. #}
{% macro signal_names() %}
    {% set others = [
        'customer_id', 'is_practice', 'is_favorite', 'item_number', 'has_votes', 'voter_steps_back', 'lookalike_steps_back',
        'item_id', 'title_number',
    ] %}
    {{ return(columns_of(ref('candidate_signals')) | reject('in', others) | list) }}
{% endmacro %}


{# A signal's value in a column of ranking_weights. #}
{% macro of_signal(name, column) %}
    {{ return(
        '(select max(' ~ column ~ ') from ' ~ ref('ranking_weights') ~ ' where signal_name = ' ~ literal(name) ~ ')'
    ) }}
{% endmacro %}


{# A row's signals, each times its weight, added up. A signal that is null adds nothing. #}
{% macro weighted_signals(alias) %}
    {% do ref('ranking_weights') %}
    {% set parts = [] %}
    {% for name in signal_names() %}
        {% do parts.append(of_signal(name, 'weight') ~ ' * coalesce(' ~ alias ~ '.' ~ quoted(name) ~ ', 0)') %}
    {% endfor %}
    {{ return('(' ~ (parts or ['0']) | join(' + ') ~ ')') }}
{% endmacro %}


{# A column, less its mean over the customer's rows. Null counts as 0. #}
{% macro against_customers_mean(name) %}
    {% set value = as_double('coalesce(' ~ quoted(name) ~ ', 0)') %}
    {{ return('(' ~ value ~ ' - avg(' ~ value ~ ') over (partition by customer_id))') }}
{% endmacro %}

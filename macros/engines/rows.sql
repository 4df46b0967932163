{# For `cross join`: one row per number from 1 to `highest`, which may be a column, as `alias.number`. #}
{% macro numbers_up_to(highest, alias) %}
    {{ return(by_engine(
        'unnest(range(1, ' ~ highest ~ ' + 1)) as ' ~ alias ~ ' (number)',
        mysql="json_table(concat('[', repeat('0,', " ~ highest ~ " - 1), '0]'), '$[*]' "
            ~ 'columns (number for ordinality)) as ' ~ alias,
        trino="unnest(split(rpad('', " ~ highest ~ " - 1, ','), ',')) with ordinality as " ~ alias ~ ' (blank, number)'
    )) }}
{% endmacro %}


{# For `cross join`: one row per piece of comma-separated text, as `alias.piece`. #}
{% macro split_on_commas(text, alias) %}
    {{ return(by_engine(
        'unnest(split(' ~ text ~ ", ',')) as " ~ alias ~ ' (piece)',
        mysql="json_table(concat('[', replace(" ~ as_text('json_quote(' ~ text ~ ')') ~ ", ',', '\",\"'), ']'), '$[*]' "
            ~ "columns (piece text charset utf8mb4 path '$')) as " ~ alias
    )) }}
{% endmacro %}


{# After `select`, where there are nearly as many groups as rows: MySQL then sorts, which is far quicker on disk. #}
{% macro many_groups() %}
    {{ return(by_engine('', mysql='sql_big_result')) }}
{% endmacro %}


{# An inner join that starts from its left side, for where MySQL cannot tell how few rows that has. #}
{% macro then_join() %}
    {{ return(by_engine('inner join', mysql='straight_join')) }}
{% endmacro %}


{# An equality that must not be joined on first, as DuckDB would pair each customer with a whole category. #}
{% macro checked_last(equality) %}
    {{ return(by_engine('(' ~ equality ~ ') is true', mysql=equality, trino=equality)) }}
{% endmacro %}


{# False while dbt only parses, and for a model that has not been built yet. #}
{% macro has_rows(relation) %}
    {{ return(columns_of(relation) | length > 0 and run_query('select 1 from ' ~ relation ~ ' limit 1') | length > 0) }}
{% endmacro %}

{# Casts that mean the same on every engine. dbt's own type macros fail on MySQL. #}

{# Text that compares exactly. Give a width where it will be a key: MySQL indexes nothing unbounded. #}
{% macro as_text(value, width=none) %}
    {% set text = 'cast(' ~ value ~ ' as varchar)' %}
    {% set mysql_text = 'convert(' ~ value ~ ' using utf8mb4)' %}
    {% if width %}
        {% set text = 'substr(' ~ text ~ ', 1, ' ~ width ~ ')' %}
        {% set mysql_text = 'cast(left(' ~ mysql_text ~ ', ' ~ width ~ ') as char(' ~ width ~ ') charset utf8mb4)' %}
    {% endif %}
    {{ return(by_engine(text, mysql='(' ~ mysql_text ~ ' collate ' ~ exact_collation() ~ ')')) }}
{% endmacro %}


{# Adding 0 makes MariaDB store a bigint; it would size the column by the value's present type. #}
{% macro as_integer(value) %}
    {{ return(by_engine(
        'cast(' ~ value ~ ' as bigint)',
        mysql='cast(' ~ value ~ ' as signed)',
        mariadb='(cast(' ~ value ~ ' as signed) + 10000000000 * 0)'
    )) }}
{% endmacro %}


{% macro as_double(value) %}
    {{ return('cast(' ~ value ~ ' as double)') }}
{% endmacro %}


{% macro as_decimal(value) %}
    {{ return('cast(' ~ value ~ ' as decimal(18, 4))') }}
{% endmacro %}


{# Null for text that is no number, on which a MySQL build would stop. #}
{% macro number_or_null(text) %}
    {% set is_number = matches(text, '^-?([0-9]{1,15}|[0-9]{0,15}[.][0-9]+)([eE]-[0-9]+)?$') %}
    {{ return('case when ' ~ is_number ~ ' then cast(' ~ text ~ ' as decimal(24, 8)) end') }}
{% endmacro %}


{% macro as_timestamp(value) %}
    {{ return('cast(' ~ value ~ ' as ' ~ timestamp_type() ~ ')') }}
{% endmacro %}


{# Null for what is no time. MySQL can store 0000-00-00 and 2027-01-00. #}
{% macro timestamp_or_null(value) %}
    {{ return(by_engine(
        'try_cast(' ~ value ~ ' as ' ~ timestamp_type() ~ ')',
        mysql='case when month(' ~ value ~ ') > 0 and day(' ~ value ~ ') > 0 then ' ~ as_timestamp(value) ~ ' end'
    )) }}
{% endmacro %}


{% macro text_type(width) %}
    {{ return(by_engine('varchar', mysql='varchar(' ~ width ~ ') collate ' ~ exact_collation())) }}
{% endmacro %}


{% macro timestamp_type() %}
    {{ return(by_engine('timestamp', mysql='datetime(6)', trino='timestamp(6)')) }}
{% endmacro %}


{# A quotient in full precision, and null where the divisor is 0. #}
{% macro ratio(dividend, divisor) %}
    {{ return('(' ~ as_double(dividend) ~ ' / nullif(' ~ as_double(divisor) ~ ', 0))') }}
{% endmacro %}


{% macro whole_quotient(dividend, divisor) %}
    {{ return('(' ~ dividend ~ by_engine(' // ', mysql=' div ', trino=' / ') ~ divisor ~ ')') }}
{% endmacro %}


{# Up to a whole number. A share of 0.1 of 30 is a hair over 3 in floating point, and must not become 4. #}
{% macro rounded_up(value) %}
    {{ return(as_integer('ceil(' ~ value ~ ' - 1e-6)')) }}
{% endmacro %}


{# A positive score to sort by, without the last digits, which depend on the order in which an engine sums. #}
{% macro rounded_for_sorting(score) %}
    {{ return('floor(ln(' ~ score ~ ') * 1e8 + 0.5e0)') }}
{% endmacro %}


{# The same for a score of any sign. #}
{% macro rounded_score(score) %}
    {{ return('(floor(' ~ score ~ ' * 1e7 + 0.5e0) / 1e7)') }}
{% endmacro %}


{# A price to so many decimals, with a half going up. DuckDB divides in floating point, where a half may be a hair less. #}
{% macro rounded_price(price, decimals) %}
    {{ return(by_engine(
        'round(' ~ price ~ ' + 1e-9, cast(' ~ decimals ~ ' as integer))', mysql='round(' ~ price ~ ', ' ~ decimals ~ ')'
    )) }}
{% endmacro %}

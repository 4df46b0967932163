{# Calendar days from the first moment to the second: 23:59 to 00:01 is one day. #}
{% macro days_between(earlier, later) %}
    {% set earlier, later = 'cast(' ~ earlier ~ ' as date)', 'cast(' ~ later ~ ' as date)' %}
    {{ return(by_engine(
        "date_diff('day', " ~ earlier ~ ', ' ~ later ~ ')',
        mysql='datediff(' ~ later ~ ', ' ~ earlier ~ ')'
    )) }}
{% endmacro %}


{% macro add_seconds(moment, seconds) %}
    {{ return(by_engine(
        '(' ~ moment ~ ' + to_seconds(' ~ seconds ~ '))',
        mysql='(' ~ moment ~ ' + interval (' ~ seconds ~ ') second)',
        trino="date_add('second', " ~ seconds ~ ', ' ~ moment ~ ')'
    )) }}
{% endmacro %}


{% macro add_days(day, days) %}
    {{ return('cast(' ~ by_engine(
        day ~ ' + cast(' ~ days ~ ' as integer)',
        mysql=day ~ ' + interval (' ~ days ~ ') day',
        trino="date_add('day', " ~ days ~ ', ' ~ day ~ ')'
    ) ~ ' as date)') }}
{% endmacro %}


{# The database's own clock, in UTC. #}
{% macro database_now() %}
    {{ return(by_engine(instant_in_utc('current_timestamp'), mysql='utc_timestamp()')) }}
{% endmacro %}


{# The Monday on or before a date. #}
{% macro week_start(day) %}
    {{ return(by_engine(
        "cast(date_trunc('week', " ~ day ~ ') as date)',
        mysql='cast(' ~ day ~ ' - interval weekday(' ~ day ~ ') day as date)'
    )) }}
{% endmacro %}


{# The date that text such as 20270131 or 2027-01-31 names, or null. A bad date would stop a MySQL build. #}
{% macro date_from_digits(text) %}
    {% set digits = "replace(" ~ text ~ ", '-', '')" %}
    {% set month_length = "day(last_day(concat(left(" ~ digits ~ ", 6), '01')))" %}
    {% set parsed = by_engine(
        'try_strptime(' ~ digits ~ ", '%Y%m%d')",
        mysql='case when cast(right(' ~ digits ~ ', 2) as signed) <= ' ~ month_length ~ ' then ' ~ digits ~ ' end',
        trino='try(date_parse(' ~ digits ~ ", '%Y%m%d'))"
    ) %}
    {% set is_shaped = matches(digits, '^[12][0-9]{3}(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])$') %}
    {{ return('case when ' ~ is_shaped ~ ' then cast(' ~ parsed ~ ' as date) end') }}
{% endmacro %}

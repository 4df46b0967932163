{# Any text as a SQL literal: Children's becomes 'Children''s'. #}
{% macro literal(text) %}
    {% set quoted = "'" ~ (text | string).replace("'", "''") ~ "'" %}
    {{ return(by_engine(quoted, mysql=quoted.replace('\\', '\\\\')) if '\\' in quoted else quoted) }}
{% endmacro %}


{# For use in `in (...)`. #}
{% macro literals(texts) %}
    {% set each = [] %}
    {% for text in texts %}
        {% do each.append(literal(text)) %}
    {% endfor %}
    {{ return(each | join(', ')) }}
{% endmacro %}


{% macro text_or_null(text, width) %}
    {{ return(as_text('null' if text is none else literal(text), width)) }}
{% endmacro %}


{# A group's texts in one, for a few short ones: MySQL cuts the result at 1,024 bytes. #}
{% macro joined_texts(text, between, order) %}
    {{ return(by_engine(
        'array_to_string(array_agg(' ~ text ~ ' order by ' ~ order ~ '), ' ~ literal(between) ~ ')',
        mysql='group_concat(' ~ text ~ ' order by ' ~ order ~ ' separator ' ~ literal(between) ~ ')',
        trino='array_join(array_agg(' ~ text ~ ' order by ' ~ order ~ '), ' ~ literal(between) ~ ')'
    )) }}
{% endmacro %}


{% macro character_count(text) %}
    {{ return(by_engine('length', mysql='char_length') ~ '(' ~ text ~ ')') }}
{% endmacro %}


{% macro matches(text, pattern) %}
    {% set arguments = '(' ~ text ~ ', ' ~ literal(pattern) ~ ')' %}
    {{ return(by_engine(
        'regexp_matches' ~ arguments,
        mysql='(' ~ text ~ ' regexp ' ~ literal(pattern) ~ ')',
        trino='regexp_like' ~ arguments
    )) }}
{% endmacro %}


{% macro remove_matches(text, pattern, leaving='') %}
    {% set call = 'regexp_replace(' ~ text ~ ', ' ~ literal(pattern) ~ ', ' ~ literal(leaving) %}
    {{ return(by_engine(call ~ ", 'g')", mysql=call ~ ')', trino=call ~ ')')) }}
{% endmacro %}


{# On MySQL the digits would take the collation of whoever reads the view, and clash with ours. #}
{% macro sha256_hex(text) %}
    {{ return(by_engine(
        'sha256(' ~ text ~ ')',
        mysql=as_text('sha2(' ~ text ~ ', 256)'),
        trino='lower(to_hex(sha256(to_utf8(' ~ text ~ '))))'
    )) }}
{% endmacro %}


{# An integer below 2^52, the same on every engine: stable_hash(['42', '1']) is 68030219495382. #}
{% macro stable_hash(values) %}
    {% set texts = [] %}
    {% for value in values %}
        {% do texts.append(as_text(value)) %}
    {% endfor %}
    {% set digits = 'substr(' ~ sha256_hex("concat_ws(':', " ~ texts | join(', ') ~ ')') ~ ', 1, 13)' %}
    {{ return(by_engine(
        "cast('0x' || " ~ digits ~ ' as bigint)',
        mysql='cast(conv(' ~ digits ~ ', 16, 10) as signed)',
        trino='from_base(' ~ digits ~ ', 16)'
    )) }}
{% endmacro %}


{# The same as a number from 0 up to 1, for choosing a share of the customers. #}
{% macro stable_fraction(values) %}
    {{ return('(' ~ as_double(stable_hash(values)) ~ ' / ' ~ 2 ** 52 ~ 'e0)') }}
{% endmacro %}


{# Guarded, because MariaDB and Trino would read a value out of truncated JSON. #}
{% macro is_json(text) %}
    {{ return(by_engine('json_valid(' ~ text ~ ')', trino='(try(json_parse(' ~ text ~ ')) is not null)')) }}
{% endmacro %}


{# A field of JSON text, as text; null if the field is absent or null, or the text is not JSON. #}
{% macro json_field(text, field) %}
    {% set path = '$."' ~ field.split('.') | join('"."') ~ '"' %}
    {% set trino_path = '$["' ~ field.split('.') | join('"]["') ~ '"]' %}
    {% set value = by_engine(
        'json_extract_string(' ~ text ~ ', ' ~ literal(path) ~ ')',
        mysql='json_value(' ~ text ~ ', ' ~ literal(path) ~ ')',
        trino='json_extract_scalar(' ~ text ~ ', ' ~ literal(trino_path) ~ ')'
    ) %}
    {{ return('case when ' ~ is_json(text) ~ ' then ' ~ value ~ ' end') }}
{% endmacro %}


{# The nth piece of a text that is cut at each separator. Past the last piece, the engines differ. #}
{% macro piece(text, separator, nth) %}
    {{ return(by_engine(
        'split_part(' ~ text ~ ', ' ~ separator ~ ', ' ~ nth ~ ')',
        mysql='substring_index(substring_index(' ~ text ~ ', ' ~ separator ~ ', ' ~ nth ~ '), ' ~ separator ~ ', -1)'
    )) }}
{% endmacro %}


{# Null where there is none. #}
{% macro first_match(text, pattern) %}
    {% set call = by_engine('regexp_extract', mysql='regexp_substr') ~ '(' ~ text ~ ', ' ~ literal(pattern) ~ ')' %}
    {{ return('nullif(' ~ call ~ ", '')") }}
{% endmacro %}


{# From what PHP has serialized: php_value('x', 'lang') gives de for a:1:{s:4:"lang";s:2:"de";}, and 1 for i:1. #}
{% macro php_value(text, key) %}
    {% set entry = first_match(as_text(text), '"' ~ key ~ '";(s:[0-9]+:"[^"]*|[ib]:[0-9]+)') %}
    {{ return(remove_matches(entry, '^"[^"]*";(s:[0-9]+:"|[ib]:)')) }}
{% endmacro %}


{# With a character for each byte, as PHP counts. Only the ASCII stays what it was. #}
{% macro byte_for_byte(text) %}
    {% set widened = namespace(text=text) %}
    {% for signs in ['\\x{80}-\\x{7ff}', '\\x{800}-\\x{ffff}', '\\x{10000}-\\x{10ffff}'] %}
        {% set widened.text = remove_matches(widened.text, '[' ~ signs ~ ']', '?' * (loop.index + 1)) %}
    {% endfor %}
    {{ return(by_engine(widened.text, mysql=as_text('convert(cast(' ~ text ~ ' as binary) using latin1)'))) }}
{% endmacro %}


{# For two columns of a shop's. On MySQL their collation ignores case, and an index can serve. #}
{% macro same_in_any_case(one, other) %}
    {{ return(by_engine('lower(' ~ one ~ ') = lower(' ~ other ~ ')', mysql=one ~ ' = ' ~ other)) }}
{% endmacro %}

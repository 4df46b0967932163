{#
    A relation's columns and their kinds, or {} if it is absent or out of the user's sight.
    {'customer_id': {'sql': '"Customer_ID"', 'kind': 'integer'}, 'name': {'sql': '"name"', 'kind': 'text'}}
#}
{% macro columns_of(relation) %}
    {% set columns = {} %}
    {% if not execute %}
        {{ return(columns) }}
    {% endif %}
    {% set query %}
        select {{ as_text('column_name') }} as name, {{ as_text('data_type') }} as type
        from {{ by_engine('', trino=relation.database ~ '.') }}information_schema.columns
        where {{ by_engine('lower(table_schema) = lower(' ~ literal(relation.schema) ~ ')'
                ~ ' and lower(table_name) = lower(' ~ literal(relation.identifier) ~ ')',
            mysql=is_relation(relation), trino=is_relation(relation)) }}
        order by ordinal_position
    {% endset %}
    {% set kinds = modules.re.compile(kinds_of_type()) %}
    {# `_row` is the hidden key that a MySQL table of ours gets when it has no other. #}
    {% for name, type in run_query(query).rows if name != '_row' %}
        {% do columns.update({name | lower: {'sql': quoted(name), 'kind': kinds.match(type | lower).lastgroup}}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# The names of all tables in a relation's schema. #}
{% macro tables_beside(relation) %}
    {% set query %}
        select {{ as_text('table_name') }} as name
        from {{ by_engine('', trino=relation.database ~ '.') }}information_schema.tables
        where table_schema = {{ literal(relation.schema) }}
    {% endset %}
    {{ return(run_query(query).rows | map('first') | list) }}
{% endmacro %}


{% macro is_relation(relation) %}
    {{ return('table_schema = ' ~ literal(relation.schema) ~ ' and table_name = ' ~ literal(relation.identifier)) }}
{% endmacro %}


{% macro quoted(name) %}
    {% set mark = adapter.quote('a')[0] %}
    {{ return(mark ~ name.replace(mark, mark ~ mark) ~ mark) }}
{% endmacro %}


{# Matches any type, in a group that is named for its kind. #}
{% macro kinds_of_type() %}
    {{ return([
        '(?P<integer>u?(tiny|small|medium|big|huge)?int(eger)?$|(decimal|numeric)\\(\\d+, ?0\\))',
        '(?P<text>(var)?char|(tiny|medium|long)?text|enum|set)',
        '(?P<bytes>(var)?binary|(tiny|medium|long)?blob)',
        '(?P<fraction>double|float|real|decimal|numeric)',
        by_engine('(?P<instant>.*with time zone)', mysql='(?P<instant>timestamp$)'),
        '(?P<other>)',
    ] | join('|')) }}
{% endmacro %}


{# An instant as a plain timestamp in UTC. MySQL would show it in the zone of whoever reads it. #}
{% macro instant_in_utc(column) %}
    {{ return(by_engine(
        'make_timestamp(epoch_us(' ~ column ~ '))',
        mysql=add_seconds("timestamp '1970-01-01 00:00:00'", 'nullif(unix_timestamp(' ~ column ~ '), 0)'),
        trino=as_timestamp(column ~ " at time zone 'UTC'")
    )) }}
{% endmacro %}


{% macro bytes_as_hex(column) %}
    {{ return(by_engine('hex', trino='to_hex') ~ '(' ~ column ~ ')') }}
{% endmacro %}


{# The tables in the shop's schema, as `table_name` and `remark`, which is the table's comment. #}
{% macro table_remarks() %}
    {% set schema = literal(shop_schema()) %}
    (
        select
            {{ as_text('lower(table_name)', 64) }} as table_name,
            {{ as_text(by_engine('table_comment', trino='comment'), 100) }} as remark
        from {{ by_engine(
            'information_schema.tables where lower(table_schema) = lower(' ~ schema ~ ')',
            mysql='information_schema.tables where table_schema = ' ~ schema,
            trino='system.metadata.table_comments where catalog_name = ' ~ literal(setting('shop_catalog'))
                ~ ' and schema_name = ' ~ schema
        ) }}
    )
{% endmacro %}

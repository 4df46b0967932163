{#
    An id stays an integer if it is one in every shop table that has it; otherwise it is exact text in all.
    Comparing the two kinds would let MySQL take '85123A' for 85123.
#}
{% macro shop_id(table, name) %}
    {% set tables = {
        'customer_id': ['customers', 'purchases'],
        'item_id': ['items', 'item_categories', 'purchases'],
    }.get(name, [table]) %}
    {% set kinds = {} %}
    {% for each in tables %}
        {% do kinds.update({each: columns_of(shop_table(each)).get(name, {}).get('kind', 'integer')}) %}
    {% endfor %}
    {% if not kinds.values() | reject('eq', 'integer') | list %}
        {{ return('shop.' ~ name) }}
    {% endif %}
    {{ return(id_as_text('shop.' ~ name, kinds[table])) }}
{% endmacro %}


{% macro id_as_text(value, kind) %}
    {% if kind == 'bytes' %}
        {% set value = bytes_as_hex(value) %}
    {% elif kind == 'fraction' %}
        {# Data frames turn an integer column with gaps into 17850.0. #}
        {% set value = 'case when ' ~ value ~ ' = floor(' ~ value ~ ') then ' ~ as_text(as_integer(value))
            ~ ' else ' ~ as_text(value) ~ ' end' %}
    {% endif %}
    {{ return('nullif(' ~ id_text(value) ~ ", '')") }}
{% endmacro %}


{# One character more than an id may have, so that the test `short_id` sees those that are too long. #}
{% macro id_text(value) %}
    {{ return(as_text(value, 65)) }}
{% endmacro %}


{% macro has_text_id(relation, name) %}
    {{ return(columns_of(relation).get(name, {}).get('kind') == 'text') }}
{% endmacro %}


{# An id for a table that outlives the build: integers get room to grow. #}
{% macro kept_id(relation, name) %}
    {{ return(name if has_text_id(relation, name) else as_integer(name)) }}
{% endmacro %}


{# A customer_id or item_id from the ledger or a log, where it is text, in the shop's kind; null if it cannot be one. #}
{% macro id_from_text(text, name) %}
    {% if has_text_id(ref('input_customers' if name == 'customer_id' else 'input_items'), name) %}
        {{ return(id_text(text)) }}
    {% endif %}
    {{ return('case when ' ~ matches(text, '^(0|-?[1-9][0-9]{0,17}|[1-8][0-9]{18})$') ~ ' then ' ~ as_integer(text) ~ ' end') }}
{% endmacro %}


{# An id as text that is the same for 7 and 007, and never null. #}
{% macro unpadded(id) %}
    {{ return(as_text("trim(leading '0' from coalesce(" ~ id_text(id) ~ ", ''))", 65)) }}
{% endmacro %}

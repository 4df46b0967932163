{# Picks this engine's spelling. MariaDB takes MySQL's unless it has its own; the rest take the first. #}
{% macro by_engine(standard, mysql=none, mariadb=none, trino=none) %}
    {% set spellings = {'mysql': mysql, 'mariadb': mysql if mariadb is none else mariadb, 'trino': trino} %}
    {% set spelling = spellings.get(target.type) %}
    {{ return(standard if spelling is none else spelling) }}
{% endmacro %}


{# MySQL's usual collations take a, A and á as equal, and some ignore trailing spaces. These do not. #}
{% macro exact_collation() %}
    {{ return(by_engine('', mysql='utf8mb4_0900_bin', mariadb='utf8mb4_nopad_bin')) }}
{% endmacro %}


{# Insert-or-update by key. Trino deletes and inserts in two transactions, and could lose rows in between. #}
{% macro upsert_strategy() %}
    {{ return(by_engine('delete+insert', trino='merge')) }}
{% endmacro %}

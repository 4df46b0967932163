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


{# The wrong one of the two adapters connects, and then fails on a collation or a view. #}
{% macro check_target_fits_server() %}
    {% if execute and by_engine(false, mysql=true) %}
        {% if not run_query('show collation like ' ~ literal(exact_collation())) %}
            {% do exceptions.raise_compiler_error(
                'The target is of type ' ~ target.type ~ ', and this server has no collation ' ~ exact_collation()
                ~ '. Set PICKPOST_TARGET to mysql for MySQL 8, and to mariadb for MariaDB.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}

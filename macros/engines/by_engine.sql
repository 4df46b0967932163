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


{# The wrong one of the two adapters connects, and so does a server that is too old; both would fail much later. #}
{% macro check_target_fits_server() %}
    {% if execute and by_engine(false, mysql=true) %}
        {% set version = run_query('select version()')[0][0] %}
        {% if ('MariaDB' in version) != (target.type == 'mariadb') %}
            {% do exceptions.raise_compiler_error(
                'The target is of type ' ~ target.type ~ ', and this server is ' ~ version
                ~ '. Set PICKPOST_TARGET to mysql for MySQL 8, and to mariadb for MariaDB.'
            ) %}
        {% endif %}
        {# MySQL has had `except` since 8.0.31, and MariaDB `json_table` since 10.6. #}
        {% set least = by_engine(none, mysql=[8, 0, 31], mariadb=[10, 6]) %}
        {% if modules.re.findall('\\d+', version)[:3] | map('int') | list < least %}
            {% do exceptions.raise_compiler_error(
                'This server is version ' ~ version ~ ', and Pickpost needs '
                ~ by_engine(none, mysql='MySQL ', mariadb='MariaDB ') ~ least | join('.') ~ ' or later.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# A source with `meta.known_by` is a platform's MySQL database. DuckDB reads the copy that Pickpost keeps of it. #}
{% macro check_platform_fits_target() %}
    {% for table in (graph.sources.values() if execute and by_engine(true, mysql=false) else []) %}
        {% if table.source_name == setting('shop') and table.source_meta.get('known_by')
            and (target.type == 'trino' or not has_found('shop_database')) %}
            {% do exceptions.raise_compiler_error(
                'The var shop is ' ~ setting('shop') ~ ', which is read on its own MySQL server; set PICKPOST_TARGET to '
                ~ 'mysql or mariadb, or on the target duckdb set shop_database in sender.toml.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Where `sender load` puts the tables that any shop may add: never into a platform's own database. #}
{% macro schema_of_added_tables() %}
    {% set is_beside_a_platform = by_engine(false, mysql=true) and setting('shop') in ['woocommerce', 'prestashop'] %}
    {{ return((setting('loaded_schema') or target.schema) if is_beside_a_platform else shop_schema()) }}
{% endmacro %}


{# Not every catalog of Trino can delete rows, so there the whole ledger is read each time. #}
{% macro kept_by_page() %}
    {{ return(by_engine('incremental', trino='table')) }}
{% endmacro %}

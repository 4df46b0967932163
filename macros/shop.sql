{# What feeds the input layer, as chosen by the var `shop`. #}

{# One of customers, items, item_categories and purchases. #}
{% macro shop_table(name) %}
    {{ return(ref('stg_subscribers__customers') if name == 'customers' and uses('subscribers') else own_table(name)) }}
{% endmacro %}


{# The same as the shop has it, without a mailer's list. #}
{% macro own_table(name) %}
    {% if setting('shop') == 'tables' %}
        {{ return(source('shop', name)) }}
    {% elif is_platform() %}
        {{ return(ref('stg_platform__item_categories') if name == 'item_categories' else platform_model(name)) }}
    {% endif %}
    {{ return(ref(('custom_' if setting('shop') == 'custom' else 'stg_sakila__') ~ name)) }}
{% endmacro %}


{# One of subscribers, item_texts, coupons and carts: the loaded one, or else the shop's own of that name. #}
{% macro added_table(name) %}
    {% set own = source('shop', name) %}
    {% set loaded = own.replace_path(schema=schema_of_added_tables()) if execute else own %}
    {{ return(loaded if loaded.schema == own.schema or columns_of(loaded) else own) }}
{% endmacro %}


{# A table in their place would hold consent and stock as they were at the build. #}
{% macro check_shop_is_read_live() %}
    {% set live = ['input_customers', 'input_items', 'custom_customers', 'custom_items', 'push_customers', 'push_items',
        'input_variants', 'push_item_variants', 'input_carts', 'stg_subscribers__list', 'stg_subscribers__customers'] %}
    {% for part in ['customers', 'consent', 'items', 'live_purchases', 'carts'] %}
        {% do live.append('stg_' ~ setting('shop') ~ '__' ~ part) %}
    {% endfor %}
    {% for node in (graph.nodes.values() if execute else []) if node.name in live %}
        {% if node.config.materialized not in ['view', 'ephemeral'] %}
            {% do exceptions.raise_compiler_error(
                node.name ~ " must be a view, so that a push reads the shop as it is then. Start the model with "
                ~ "{{ config(materialized='view') }}."
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The sample shop is shaped like Sakila, so both take the same staging models. #}
{% macro sakila_table(name) %}
    {{ return(ref('sample_' ~ name) if setting('shop') == 'sample' else source('sakila', name)) }}
{% endmacro %}


{# The names of the shop's tables that hold consent and stock, if they can come from files. #}
{% macro tables_that_grow_old() %}
    {% set names, source_name = [], 'shop' if setting('shop') == 'tables' else setting('shop') %}
    {% for table in (graph.sources.values() if execute else []) if table.meta.get('grows_old') %}
        {% do names.append(table.name) if source_name in ['custom', table.source_name] %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

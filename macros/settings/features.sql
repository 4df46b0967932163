{#
    Whether a feature is on. A model of one that is off is disabled, so it is not built, tested or read.
    dbt settles that before it connects, so Pickpost's plugin looks in the database first, and says what it has found.
#}
{% macro uses(feature) %}
    {% if feature == 'promotions' %}
        {{ return(true if var('traffic_tasks', none) else false) }}
    {% elif feature == 'traffic' %}
        {{ return(uses('promotions') or (has_found('logs') if setting('logs') is none else setting('logs'))) }}
    {% elif feature == 'kinds' %}
        {{ return(kinds_in_use() != ['picks'] or uses('campaigns')) }}
    {% elif feature == 'campaigns' %}
        {{ return(true if var('campaigns', none) else false) }}
    {% elif feature == 'coupons' %}
        {{ return(has_found('coupons')) }}
    {% elif feature == 'catalog_history' %}
        {{ return(uses('wishes') or 'new_arrivals' in kinds_in_use()) }}
    {% elif feature == 'repeats' %}
        {{ return(setting('allow_repurchase') or 'reorder' in kinds_in_use() or uses('wishes')) }}
    {% elif feature == 'wishes' %}
        {{ return('back_in_stock' in kinds_in_use() or 'price_drop' in kinds_in_use()) }}
    {% elif feature == 'carts' %}
        {{ return('cart' in kinds_in_use() or uses('wishes')) }}
    {% elif feature == 'stock' %}
        {{ return('back_in_stock' in kinds_in_use()) }}
    {% elif feature == 'unranked_picks' %}
        {{ return(setting('allow_repurchase') or uses('kinds')) }}
    {% elif feature == 'experiment' %}
        {{ return(true if var('experiment', none) else false) }}
    {% elif feature == 'holdout' %}
        {{ return(setting('holdout') > 0 or has_found('holdout')) }}
    {% elif feature == 'trials' %}
        {{ return(uses('experiment') or uses('holdout')) }}
    {% elif feature == 'returning' %}
        {{ return(setting('repeat_after_days') is none) }}
    {% elif feature == 'slowing' %}
        {{ return(setting('slow_after_mails') is not none) }}
    {% elif feature == 'days_off' %}
        {{ return(true if var('days_without_mail', none) else false) }}
    {% elif feature == 'loads' %}
        {{ return(uses('subscribers') or setting('shop') not in ['sample', 'sakila', 'woocommerce', 'prestashop']) }}
    {% elif feature == 'subscribers' %}
        {{ return(setting('consent') == 'subscribers') }}
    {% elif feature == 'returns' %}
        {{ return(uses('subscribers') or setting('shop') not in ['sample', 'sakila']) }}
    {% elif feature == 'telling' %}
        {{ return(setting('tell_the_shop') and is_platform()) }}
    {% elif feature == 'closures' %}
        {{ return(platform_has_texts()) }}
    {% elif feature == 'translations' %}
        {{ return(has_found('item_texts') or platform_has_texts()) }}
    {% endif %}
    {% do exceptions.raise_compiler_error('There is no feature ' ~ feature ~ '.') %}
{% endmacro %}


{% macro has_found(what) %}
    {{ return(what in env_var('DBT_PICKPOST_FOUND', '').split()) }}
{% endmacro %}


{# The models of one of the folders that the sender reads, as far as they are on. It passes over any other's table. #}
{% macro models_in(folder) %}
    {% set found = [] %}
    {% for node in (graph.nodes.values() if execute else []) if node.resource_type == 'model' and node.fqn[1] == folder %}
        {% do found.append(node) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# Has this model built after the models of each feature that is on. #}
{% macro depends_on_those_in_use(models_by_feature) %}
    {% for feature, names in models_by_feature.items() if uses(feature) %}
        {% for name in names %}
            -- depends_on: {{ ref(name) }}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# The shop's site reads these itself, and must not go on promoting what the last task has left in them. #}
{% macro empty_item_tables_that_are_off() %}
    {% if execute and flags.WHICH in ['build', 'run'] and not uses('traffic') %}
        {% for name in ['item_recall', 'item_table', 'item_table_prepub'] %}
            {% set table = adapter.get_relation(target.database, target.schema, name) %}
            {% if table %}
                {% call statement('empty_' ~ name) %} delete from {{ table }} {% endcall %}
                {% do adapter.commit() %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}

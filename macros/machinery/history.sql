{# Reads and guards `customer_consumption_history`, which cannot be rebuilt from the shop. #}

{% macro shop_name() %}
    {% set shop = setting('shop') %}
    {{ return((setting('shop_name') or (shop if shop == 'sample' else shop ~ ':' ~ shop_schema())) | string) }}
{% endmacro %}


{# The models that prepare a build's changes come before the history, so they cannot `ref` it. #}
{% macro history_table() %}
    {{ return(this.incorporate(type='table', path={'identifier': 'customer_consumption_history'})) }}
{% endmacro %}


{% macro has_history() %}
    {{ return(columns_of(history_table()) | length > 0) }}
{% endmacro %}


{# The history as the last build left it, which has no rows before the first. #}
{% macro history_so_far() %}
    {{ return(history_table() if has_history() else '(select * from ' ~ ref('shown_purchases') ~ ' where false)') }}
{% endmacro %}


{# Adds the columns that a history of an earlier format lacks. The build that follows fills them in. #}
{% macro migrate_history() %}
    {% set kept = columns_of(history_table()) %}
    {% set later_columns = {
        'verdict': text_type(16), 'variant_id': text_type(65),
        'is_open': 'boolean', 'is_automatic': 'boolean', 'is_subscribed': 'boolean', 'counted_since': 'bigint',
    } %}
    {% for name, type in later_columns.items() if kept and name not in kept %}
        {% do run_query('alter table ' ~ history_table() ~ ' add column ' ~ name ~ ' ' ~ type) %}
    {% endfor %}
{% endmacro %}


{# It grows from one run of dbt to the next, even where PICKPOST_NOW holds the shop's clock still. #}
{% macro build_number() %}
    {{ return((run_started_at.timestamp() * 1000) | int if execute else 0) }}
{% endmacro %}


{# The shop now has a value, and it is not the kept one. A vanished value is no correction. #}
{% macro is_corrected(column) %}
    {{ return('coalesce(purchases.' ~ column ~ ' <> kept.' ~ column ~ ', purchases.' ~ column ~ ' is not null)') }}
{% endmacro %}


{% macro check_history_is_this_shops(purchases) %}
    {% if not has_history() %}
        {{ return(none) }}
    {% endif %}
    {% set history = history_table() %}
    {% set kept = run_query('select shop from ' ~ history ~ ' limit 1') %}
    {% if kept and kept[0][0] != shop_name() %}
        {% do refuse_history(
            'comes from the shop ' ~ kept[0][0] ~ ', and this build reads ' ~ shop_name()
            ~ ". If the same shop has only moved, set the var shop_name to '" ~ kept[0][0] ~ "'"
        ) %}
    {% endif %}

    {% set kept_columns, new_columns = columns_of(history), columns_of(purchases) %}
    {% for id in ['purchase_id', 'order_id', 'customer_id', 'item_id'] if kept_columns[id].kind != new_columns[id].kind %}
        {% do refuse_history(
            'has ' ~ id ~ ' as ' ~ kept_columns[id].kind ~ ', and the shop now has it as ' ~ new_columns[id].kind
            ~ '. If it is the same shop, alter that column of ' ~ history.identifier ~ ' to match'
        ) %}
    {% endfor %}

    {# Another shop's export under the old name, or one numbered anew, would pass for corrections. #}
    {% set comparison %}
        select
            count(*),
            count(case when {{ is_corrected('purchased_at') }}
                and ({{ is_corrected('customer_id') }} or {{ is_corrected('item_id') }}) then 1 end)
        from (
            (select * from {{ history }} order by purchase_id limit 200)
            union
            (select * from {{ history }} order by purchase_id desc limit 200)
        ) as kept
        inner join {{ purchases }} as purchases on kept.purchase_id = purchases.purchase_id
    {% endset %}
    {% set compared, strangers = run_query(comparison)[0] %}
    {% if strangers >= 10 and strangers * 2 > compared %}
        {% do refuse_history(
            'has other purchases under the same purchase_id (' ~ strangers ~ ' of ' ~ compared ~ ' compared). '
            ~ 'If it is the same shop, give each purchase the id that it had before'
        ) %}
    {% endif %}
{% endmacro %}


{# Stops the build before it takes the lines of an export that broke off for purged or withdrawn. #}
{% macro check_latest_orders_are_shown(lost) %}
    {% set is_checked = columns_of(lost) and not setting('latest_orders_are_gone') and not setting('purchases_before') %}
    {% for orders, since in (run_query('select orders, lost_from from ' ~ lost) if is_checked else []) %}
        {% do exceptions.raise_compiler_error(
            'The shop no longer shows its ' ~ orders ~ ' latest orders, from ' ~ (since | string)[:10] ~ ' on, as when an '
            ~ 'export has broken off or is an old one. The history is unchanged. Load the whole export; or if the orders '
            ~ "are really gone, run `dbt build --vars '{latest_orders_are_gone: true}'` once."
        ) %}
    {% endfor %}
{% endmacro %}


{% macro refuse_history(complaint) %}
    {% do exceptions.raise_compiler_error(
        'The kept history ' ~ complaint ~ '. To start afresh and keep the ledger, '
        ~ 'run `dbt run-operation discard_history`.'
    ) %}
{% endmacro %}


{# Drops the kept purchases and events. What the shop has purged since is then gone for good. #}
{% macro discard_history() %}
    {% for model in ['customer_consumption_history', 'behavior_events', 'debug_events'] %}
        {% do run_query('drop table if exists ' ~ ref('customer_consumption_history').replace_path(identifier=model)) %}
    {% endfor %}
    {% do append_to_build_log('push', 'partial') %}
    {% do log('The history is discarded. The ledger is untouched; run `dbt build`.', info=true) %}
{% endmacro %}

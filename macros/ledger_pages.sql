{#
    A model that is kept by page reads only those pages of the ledger that are new or have changed. It has
    `drop_changed_pages()` as its pre-hook, selects from `unread_pages()`, and gives each row its page's `seal`.
    Either step can be broken off and repeated.
#}

{% macro page_of(delivery_id) %}
    {{ return(whole_quotient(delivery_id, 1000)) }}
{% endmacro %}


{# For `from`: the deliveries on the pages that the model lacks, as `pages` and `deliveries`. #}
{% macro unread_pages() %}
    (
        select page, first_delivery_id, last_delivery_id, {{ seal_as_read() }} as seal
        from {{ ref('stg_ledger__pages') }} as every_page
        {% if is_incremental() %}
            where not exists (select 1 from {{ this }} as kept where kept.seal = {{ seal_as_read() }})
        {% endif %}
    ) as pages
    {{ then_join() }} {{ ref('customer_deliveries') }} as deliveries
        on pages.page = deliveries.page
            and deliveries.delivery_id between pages.first_delivery_id and pages.last_delivery_id
{% endmacro %}


{# It runs its own statement, as DuckDB cannot alter a column in the transaction that has emptied the table. #}
{% macro drop_changed_pages() %}
    {% if execute and is_incremental() %}
        {% set comparison %}
            select kept.seal, every_page.page is null as has_changed
            from (select distinct seal from {{ this }}) as kept
            left join {{ ref('stg_ledger__pages') }} as every_page on kept.seal = {{ seal_as_read() }}
        {% endset %}
        {% set seals = run_query(comparison).rows %}
        {% set changed = seals | selectattr(1) | map('first') | list %}
        {% if changed and changed | length == seals | length %}
            {% do run_query('truncate table ' ~ this) %}
        {% elif changed %}
            {% do run_query('delete from ' ~ this ~ ' where seal in (' ~ changed | join(', ') ~ ')') %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# A change in how the ledger is read, be it in a model's text, the kind of an id or the timezone, breaks every seal. #}
{% macro seal_as_read() %}
    {% set views = ['stg_ledger__deliveries', 'stg_ledger__picks', 'customer_deliveries', 'delivery_picks'] %}
    {% set reading = [
        has_text_id(ref('input_customers'), 'customer_id'), has_text_id(ref('input_items'), 'item_id'),
        shop_setting('timezone'),
    ] %}
    {% for node in (graph.nodes.values() if execute else []) if node.name in views + [model.name] %}
        {% do reading.append(node.checksum.checksum) %}
    {% endfor %}
    {% set digest = local_md5([reading[:3], reading[3:] | sort] | string) %}
    {{ return('(every_page.seal + ' ~ digest[:12] | int(base=16) ~ ')') }}
{% endmacro %}

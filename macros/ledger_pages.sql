{#
    A model that is kept by page reads only those pages of the ledger that are new or have changed. It has
    `drop_changed_pages()` as its pre-hook, takes the deliveries `on_unread_pages()`, and gives each row its page's seal.
    Either step can be broken off and repeated.
#}

{% macro page_of(delivery_id) %}
    {{ return(whole_quotient(delivery_id, 1000)) }}
{% endmacro %}


{% macro has_seals() %}
    {{ return(is_incremental() and 'seal' in columns_of(this)) }}
{% endmacro %}


{# A condition on a delivery's id. The ranges are written out, so that each engine goes straight to them. #}
{% macro on_unread_pages(delivery_id, pages_model='stg_ledger__pages') %}
    {% set pages = ref(pages_model) %}
    {% set runs_of_pages %}
        select min(first_delivery_id), max(last_delivery_id)
        {% if has_seals() %}
            from (
                select pages.*, page - {{ as_integer('row_number() over (order by page)') }} as run
                from {{ pages }} as pages
                where {{ seal_as_read('pages') }} not in (select distinct seal from {{ this }})
            ) as unread
            group by run
        {% else %}
            from {{ pages }} having count(*) > 0
        {% endif %}
    {% endset %}
    {% set ranges = [] %}
    {% for first, last in (run_query(runs_of_pages) if columns_of(pages) else []) %}
        {% do ranges.append(delivery_id ~ ' between ' ~ first ~ ' and ' ~ last) %}
    {% endfor %}
    {{ return('(' ~ (ranges | join(' or ') or 'false') ~ ')') }}
{% endmacro %}


{# It runs its own statement, as DuckDB cannot alter a column in the transaction that has emptied the table. #}
{% macro drop_changed_pages(pages_model='stg_ledger__pages') %}
    {% set pages = ref(pages_model) %}
    {% if execute and is_incremental() %}
        {% set comparison %}
            select seal, seal not in (select {{ seal_as_read('pages') }} from {{ pages }} as pages)
            from (select distinct seal from {{ this }}) as kept
        {% endset %}
        {% set seals = run_query(comparison).rows if has_seals() else [] %}
        {% set changed = seals | selectattr(1) | map('first') | list %}
        {% if changed | length == seals | length %}
            {% do run_query('truncate table ' ~ this) %}
        {% elif changed %}
            {% do run_query('delete from ' ~ this ~ ' where seal in (' ~ changed | join(', ') ~ ')') %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# A change in how the ledger is read, be it in a model's text, the kind of an id or the timezone, breaks every seal. #}
{% macro seal_as_read(pages) %}
    {% set views = ['stg_ledger__deliveries', 'stg_ledger__picks', 'customer_deliveries', 'delivery_picks'] %}
    {% set reading = [
        has_text_id(ref('input_customers'), 'customer_id'), has_text_id(ref('input_items'), 'item_id'),
        shop_setting('timezone'),
    ] %}
    {% for node in (graph.nodes.values() if execute else []) if node.name in views + [model.name] %}
        {% do reading.append(node.checksum.checksum) %}
    {% endfor %}
    {% set digest = local_md5([reading[:3], reading[3:] | sort] | string) %}
    {{ return('(' ~ pages ~ '.seal + ' ~ digest[:12] | int(base=16) ~ ')') }}
{% endmacro %}

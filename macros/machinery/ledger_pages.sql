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
{% macro on_unread_pages(delivery_id, pages_model='ledger_pages') %}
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
{% macro drop_changed_pages(pages_model='ledger_pages') %}
    {% set pages = ref(pages_model) %}
    {% if execute and is_incremental() %}
        {% set comparison %}
            select seal, seal in (select {{ seal_as_read('pages') }} from {{ pages }} as pages) as is_current
            from (select distinct seal from {{ this }}) as kept
        {% endset %}
        {# A table that an earlier release has left under this name has no seals, and so no page to keep. #}
        {% set kept = run_query(comparison).rows if has_seals() else [] %}
        {% set changed = kept | rejectattr('is_current') | map(attribute='seal') | list %}
        {% if not kept | selectattr('is_current') | list %}
            {% do run_query('truncate table ' ~ this) %}
        {% elif changed %}
            {% do run_query('delete from ' ~ this ~ ' where seal in (' ~ changed | join(', ') ~ ')') %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# A page's seal for the model that keeps it, so that an edit of that model breaks them all. #}
{% macro seal_as_read(pages) %}
    {{ return('(' ~ pages ~ '.seal + ' ~ way_of_reading() ~ ')') }}
{% endmacro %}


{#
    A number that stands for this model's text, and for the settings by which it reads the ledger. The ledger's views
    carry theirs in a column, so that the seals go by the views as they were last built, and not as they are written.
#}
{% macro way_of_reading(settings=none) %}
    {{ return(local_md5(model.checksum.checksum ~ settings)[:12] | int(base=16)) }}
{% endmacro %}

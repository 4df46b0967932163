{#
    Brings the kinds' models into one shape. Those with the tag `live` are read by each push, and the others once
    by the build, so the same SQL serves a view and a table.
#}

{# The models of the kinds that are on, by the SQL for the kind's name. While dbt parses, each may be of either sort. #}
{% macro kind_models(is_live=none) %}
    {% set found = {'offers.kind': ref('campaign_offers')} if uses('campaigns') and not is_live else {} %}
    {% for kind in kinds_in_use() %}
        {% set relation = ref('kind_' ~ kind) %}
        {% if not execute or is_live is none
            or is_live == ('live' in graph.nodes['model.' ~ project_name ~ '.kind_' ~ kind].tags) %}
            {% do found.update({text_or_null(kind, 32): relation}) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# A kind's model needs only customer_id. Each other column that has a meaning has its type and its default here. #}
{% macro offer_columns() %}
    {{ return({
        'occasion': [as_text("coalesce(" ~ as_text('@') ~ ", '')", 128), 'null'],
        'score': [as_double('@'), '1'],
        'variant_id': [id_text('@'), 'null'],
        'max_price': [as_decimal('@'), 'null'],
        'has_ordinary_picks': ['coalesce(@, true)', 'true'],
        'is_ended_by_purchase': ['coalesce(@, false)', 'false'],
        'is_timely': ['coalesce(@, false)', 'false'],
        'not_before': [as_timestamp('@'), 'null'],
        'not_after': [as_timestamp('@'), 'null'],
        'as_of': [as_timestamp('@'), 'null'],
        'min_days_apart': [as_integer('@'), 'null'],
        'link': [as_text('@', 2000), 'null'],
        'picture': [as_text('@', 2000), 'null'],
    }) }}
{% endmacro %}


{# The kinds' other columns, each with whether it is taken as text: it is that, or the kinds disagree on its type. #}
{% macro further_offer_columns() %}
    {% set ours = offer_columns() | list
        + ['customer_id', 'item_id', 'kind', 'priority', 'kind_mailed_on', 'kind_due_on', 'has_items'] %}
    {% set kinds, found = {}, {} %}
    {% for relation in kind_models().values() %}
        {% for name, column in columns_of(relation).items() if name not in ours %}
            {% do found.update({
                name: found.get(name) or column.kind == 'text' or kinds.setdefault(name, column.kind) != column.kind
            }) %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro rows_of_kinds(is_live) %}
    {% set further = further_offer_columns() %}
    {% set nothing = '(select customer_id from ' ~ ref('mail_audience') ~ ' where false)' %}
    {% for kind, relation in (kind_models(is_live) or {text_or_null('', 32): none}).items() %}
        {% set columns = columns_of(relation) if relation else {} %}
        {{ 'union all' if not loop.first }}
        select
            {{ kind }} as kind,
            offers.customer_id,
            {% for name, (typed, default) in offer_columns().items() %}
                {{ typed | replace('@', 'offers.' ~ name if name in columns else default) }} as {{ name }},
            {% endfor %}
            {% for name, is_text in further.items() %}
                {% set value = 'offers.' ~ columns[name].sql if name in columns else 'null' %}
                {{ as_text(value) if is_text else value }} as {{ quoted(name) }},
            {% endfor %}
            {% if 'item_id' in columns and has_text_id(relation, 'item_id') == has_text_id(ref('input_items'), 'item_id') %}
                offers.item_id
            {% else %}
                {{ id_from_text(as_text('offers.item_id' if 'item_id' in columns else 'null'), 'item_id') }} as item_id
            {% endif %}

        from {{ relation or nothing }} as offers
    {% endfor %}
{% endmacro %}


{# From rows of that shape, one for each customer, kind and occasion. #}
{% macro offers_in(rows) %}
    select
        offers.customer_id,
        offers.kind,
        offers.occasion,
        min(priorities.priority) as priority,
        max(mailed.last_mailed_on) as kind_mailed_on,
        count(offers.item_id) > 0 as has_items,
        count(case when not offers.has_ordinary_picks then 1 end) = 0 as has_ordinary_picks,
        count(case when offers.is_ended_by_purchase then 1 end) > 0 as is_ended_by_purchase,
        count(case when offers.is_timely then 1 end) > 0 as is_timely,
        {% for name in ['not_after', 'as_of', 'min_days_apart', 'link', 'picture'] + further_offer_columns() | list %}
            max(offers.{{ quoted(name) }}) as {{ quoted(name) }},
        {% endfor %}
        min(offers.not_before) as not_before,
        {{ add_days('max(mailed.last_mailed_on)', 'max(offers.min_days_apart)') }} as kind_due_on

    from {{ rows }} as offers
    {{ then_join() }} {{ ref('mail_audience') }} as audience on offers.customer_id = audience.customer_id
    inner join {{ ref('kind_priorities') }} as priorities
        on audience.variant_number = priorities.variant_number and offers.kind = priorities.kind
    left join {{ ref('mailed_kinds') }} as mailed on offers.customer_id = mailed.customer_id and offers.kind = mailed.kind
    group by offers.customer_id, offers.kind, offers.occasion
{% endmacro %}


{# Whether any kind has this column. #}
{% macro any_kind_has(name) %}
    {% for relation in (kind_models().values() if uses('kinds') else []) if name in columns_of(relation) %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}

{# A condition: a pick of this lead item, or of a variant of it, went to the customer. `which` may ask more of `mailed`. #}
{% macro was_mailed(customer_id, lead_item_id, which) %}
    {# This runs for every candidate, so a shop without variants is spared the second look. #}
    {% set variants, has_variants = ref('item_variants'), has_rows(ref('item_variants')) %}
    (
        {% for picks in tables_of_mailed_picks() %}
            {{ 'or' if not loop.first }} exists (
                select 1 from {{ picks }} as mailed
                where mailed.customer_id = {{ customer_id }} and mailed.item_id = {{ lead_item_id }} and {{ which }}
            )
            {% if has_variants %}
                or exists (
                    select 1 from {{ variants }} as siblings
                    inner join {{ picks }} as mailed on siblings.item_id = mailed.item_id
                    where mailed.customer_id = {{ customer_id }} and siblings.lead_item_id = {{ lead_item_id }} and {{ which }}
                )
            {% endif %}
        {% endfor %}
    )
{% endmacro %}


{# What was mailed under a person's own id and, if anybody has had another, under those. #}
{% macro tables_of_mailed_picks() %}
    {% set own, inherited = ref('mailed_picks'), ref('inherited_picks') %}
    {{ return([own, inherited] if has_rows(ref('customer_people')) else [own]) }}
{% endmacro %}


{# A condition: the customer has not bought or returned the item, and has not been mailed it lately. #}
{% macro is_new_to_customer(customer_id, item_id, environment="'prod'", allow_repurchase=false) %}
    not {{ was_mailed(customer_id, item_id, 'mailed.environment = ' ~ environment ~ ' and mailed.is_recent') }}
    and not exists (
        select 1 from {{ ref('customer_items') }} as bought
        where bought.customer_id = {{ customer_id }} and bought.item_id = {{ item_id }}
            {% if allow_repurchase %}
                and bought.was_returned
            {% endif %}
    )
{% endmacro %}


{# The days before an item that was mailed is like any other again. #}
{% macro usual_repeat_days() %}
    {{ return(setting('repeat_after_days') or 365) }}
{% endmacro %}


{# The days before it may come back to a reader who has seen all else. #}
{% macro least_repeat_days() %}
    {{ return(setting('repeat_after_days') or 56) }}
{% endmacro %}

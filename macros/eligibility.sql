{# A condition: the customer has not bought or returned the item, and has not been mailed it lately. #}
{% macro is_new_to_customer(customer_id, item_id, environment="'prod'", allow_repurchase=false) %}
    not exists (
        select 1 from {{ ref('mailed_picks') }} as mailed
        where mailed.environment = {{ environment }} and mailed.is_recent
            and mailed.customer_id = {{ customer_id }} and mailed.item_id = {{ item_id }}
    )
    and not exists (
        select 1 from {{ ref('customer_items') }} as bought
        where bought.customer_id = {{ customer_id }} and bought.item_id = {{ item_id }}
            {% if allow_repurchase %}
                and bought.was_returned
            {% endif %}
    )
{% endmacro %}

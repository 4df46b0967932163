{{ config(
    materialized='incremental',
    unique_key='purchase_id',
    incremental_strategy=upsert_strategy(),
    full_refresh=false,
    meta={'primary_key': ['purchase_id']},
) }}
-- depends_on: {{ ref('shown_purchases') }}, {{ ref('changed_purchases') }}, {{ ref('purchase_verdicts') }}
-- A merge of two customers shows only until this has caught up, so it waits for the model that keeps merges.
-- depends_on: {{ ref('customer_addresses') }}

{% set line = [
    'purchase_id', 'order_id', 'customer_id', 'item_id', 'purchased_at', 'quantity', 'amount', 'payment_count', 'shop',
    'variant_id', 'is_open', 'is_automatic', 'is_subscribed', 'counted_since',
] %}

{% if is_incremental() %}
    select
        {% for column in line %}
            {{ column }},
        {% endfor %}
        verdict

    from {{ ref('changed_purchases') }}

    union all

    select
        {% for column in line %}
            kept.{{ column }},
        {% endfor %}
        verdicts.verdict

    from {{ ref('purchase_verdicts') }} as verdicts
    inner join {{ this }} as kept on verdicts.purchase_id = kept.purchase_id
{% else %}
    select * from {{ ref('shown_purchases') }}
{% endif %}

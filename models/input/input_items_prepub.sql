{{ config(tags='traffic') }}
-- depends_on: {{ ref('input_items') }}
{% set own_items = source('shop', 'items_prepub') %}

{% if setting('shop') != 'sample' and columns_of(own_items) %}
    select {{ item_columns(own_items, id_from_text(as_text('shop.item_id'), 'item_id')) }}
    from {{ own_items }} as shop
{% else %}
    select * from {{ ref('input_items') }}
{% endif %}

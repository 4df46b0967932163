{{ config(materialized='view') }}

{% set columns, prepub_columns = columns_of(ref('input_items')), columns_of(ref('input_items_prepub')) %}
{% set further = further_item_columns(columns) | reject('eq', 'environment') | list %}
{% set is_private = 'item_id in (select item_id from ' ~ ref('shop_items') ~ ' where is_private)' %}

-- A view, so that the sender reads stock, title, price and links as they are at the push.
select
    'prod' as environment,
    item_id,
    {% for name in further %}
        {{ quoted(name) }},
    {% endfor %}
    title,
    description,
    price,
    regular_price,
    has_price_range,
    price_note,
    {{ is_private }} as is_private,
    {{ product_of('items') }} as product_id,
    url,
    image_url

from {{ ref('input_items') }} as items
where is_available and not {{ is_item_in('never_offer', 'items.item_id') }}

union all

select
    'prepub' as environment,
    item_id,
    {% for name in further %}
        {{ quoted(name) if prepub_columns.get(name) == columns[name] else 'null' }} as {{ quoted(name) }},
    {% endfor %}
    title,
    description,
    price,
    regular_price,
    has_price_range,
    price_note,
    {{ is_private }} as is_private,
    {{ product_of('items') }} as product_id,
    url,
    image_url

from {{ ref('input_items_prepub') }} as items
where is_available and item_id in (select promoted.item_id from {{ ref('push_promotions') }} as promoted)

{{ config(materialized='view') }}

{% set columns, prepub_columns = columns_of(ref('input_items')), columns_of(ref('input_items_prepub')) %}
{% set further = further_item_columns(columns) | reject('eq', 'environment') | list %}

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
    {{ product_of('items') }} as product_id,
    url,
    image_url

from {{ ref('input_items') }} as items
where is_available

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
    {{ product_of('items') }} as product_id,
    url,
    image_url

from {{ ref('input_items_prepub') }} as items
where is_available and item_id in (select promoted.item_id from {{ ref('push_promotions') }} as promoted)

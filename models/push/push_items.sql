{{ config(materialized='view') }}

{% set columns = columns_of(ref('input_items')) %}
{% set catalogs = {'prod': ref('input_items')} %}
{% do catalogs.update({'prepub': ref('input_items_prepub')}) if uses('promotions') %}

-- A view, so that the sender reads stock, title, price and links as they are at the push.
{% for environment, catalog in catalogs.items() %}
    {% set own_columns = columns_of(catalog) %}
    {{ 'union all' if not loop.first }}
    select
        '{{ environment }}' as environment,
        item_id,
        {% for name in further_item_columns(columns) if name != 'environment' %}
            {{ quoted(name) if own_columns.get(name) == columns[name] else 'null' }} as {{ quoted(name) }},
        {% endfor %}
        brand,
        added_at,
        title,
        description,
        price,
        regular_price,
        has_price_range,
        price_note,
        item_id in (
            select listed.item_id from {{ ref('shop_items') }} as listed
            where listed.is_private
        ) as is_private,
        {{ product_of('items') }} as product_id,
        url,
        image_url

    from {{ catalog }} as items
    {% if environment == 'prod' %}
        where is_available and not {{ is_item_in('never_offer', 'items.item_id') }}
    {% else %}
        where is_available and item_id in (select promoted.item_id from {{ ref('push_promotions') }} as promoted)
    {% endif %}
{% endfor %}

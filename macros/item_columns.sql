{# The columns of an item table, which production and pre-release share. The table is aliased `shop`. #}
{% macro item_columns(relation, item_id) %}
    {% set required = ['item_id', 'title', 'is_available'] %}
    {% set columns = shop_columns(relation, required) %}
    {{ item_id }} as item_id,
    {{ as_text('shop.title') }} as title,
    {{ as_text(optional(columns, 'description')) }} as description,
    {{ as_decimal(optional(columns, 'price')) }} as price,
    {{ as_text(optional(columns, 'url')) }} as url,
    {{ as_text(optional(columns, 'image_url')) }} as image_url,
    {% for name, column in columns.items() if name not in required + ['description', 'price', 'url', 'image_url'] %}
        {{ passed_through(column) }} as {{ quoted(name) }},
    {% endfor %}
    {{ as_flag(columns, 'is_available') }} and coalesce(trim({{ as_text('shop.title') }}), '') <> '' as is_available
{% endmacro %}

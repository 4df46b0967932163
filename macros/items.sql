{# What the item tables of production and of pre-release share. The table is aliased `shop`. #}

{% macro columns_of_items(relation) %}
    {{ return(shop_columns(relation, ['item_id', 'title', 'is_available'])) }}
{% endmacro %}


{# The shop's own columns, which have no meaning to the models. #}
{% macro further_item_columns(columns) %}
    {% set ours = [
        'item_id', 'title', 'description', 'price', 'regular_price', 'product_id', 'url', 'image_url', 'is_available',
        'is_merchandise', 'has_price_range', 'price_note', 'brand', 'added_at',
    ] %}
    {{ return(columns | reject('in', ours) | list) }}
{% endmacro %}


{# A mail cannot show an item that has no title. #}
{% macro can_be_offered(columns) %}
    {{ return(as_flag(columns, 'is_available') ~ ' and coalesce(trim(' ~ as_text('shop.title') ~ "), '') <> ''") }}
{% endmacro %}


{# Of a row of input_items: what its variants have in common, or null if it has none. #}
{% macro product_of(alias) %}
    {{ return('nullif(trim(' ~ as_text(alias ~ '.product_id', 255) ~ "), '')") }}
{% endmacro %}


{# A title as a reader tells it from others. #}
{% macro comparable_title(title) %}
    {{ return('lower(trim(' ~ as_text(title, 255) ~ '))') }}
{% endmacro %}

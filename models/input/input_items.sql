{% set columns = columns_of_items(shop_table('items')) %}

select
    {{ shop_id('items', 'item_id') }} as item_id,
    {{ as_text('shop.title') }} as title,
    {{ as_text(optional(columns, 'description')) }} as description,
    {{ as_decimal(optional(columns, 'price')) }} as price,
    {{ as_decimal(optional(columns, 'regular_price')) }} as regular_price,
    {{ optional_flag(columns, 'has_price_range') }} as has_price_range,
    {{ as_text(optional(columns, 'price_note')) }} as price_note,
    {{ flag_or_null(columns, 'is_merchandise') }} as is_merchandise,
    {{ optional_text(columns, 'product_id') }} as product_id,
    {{ optional_text(columns, 'brand') }} as brand,
    {{ optional_time(columns, 'added_at') }} as added_at,
    {{ as_text(optional(columns, 'url')) }} as url,
    {{ as_text(optional(columns, 'image_url')) }} as image_url,
    {% for name in further_item_columns(columns) %}
        {{ passed_through(columns[name]) }} as {{ quoted(name) }},
    {% endfor %}
    {{ can_be_offered(columns) }} as is_available

from {{ shop_table('items') }} as shop

-- depends_on: {{ ref('input_items') }}
{% set categories, item_id = shop_table('item_categories'), shop_id('item_categories', 'item_id') %}

{% if columns_of(categories) %}
    {% do shop_columns(categories, ['item_id', 'category']) %}
    select distinct
        {{ item_id }} as item_id,
        {{ as_text('trim(' ~ as_text('shop.category') ~ ')', 255) }} as category

    from {{ categories }} as shop
    where shop.item_id is not null and trim({{ as_text('shop.category') }}) <> ''
{% else %}
    select
        item_id,
        {{ as_text('null', 255) }} as category

    from {{ ref('input_items') }}
    where false
{% endif %}

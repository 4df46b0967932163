{{ config(enabled=uses('translations')) }}

-- depends_on: {{ ref('input_items') }}
{% set own = added_table('item_texts') %}
{% set columns = shop_columns(own, ['item_id', 'language', 'title']) if columns_of(own) else {} %}
{% set tables = [(own, columns)] if columns else [] %}
{% if platform_has_texts() %}
    {% do tables.append((platform_model('item_texts'), columns_of(platform_model('item_texts')))) %}
{% endif %}

{% for table, columns in tables %}
    {{ 'union all' if not loop.first }}
    select
        {{ id_from_text(id_as_text('shop.item_id', columns.get('item_id', {}).get('kind')), 'item_id') }} as item_id,
        {{ language_tag('shop.language') }} as language,
        {% for name in ['title', 'description', 'url', 'category'] %}
            nullif(trim({{ as_text(optional(columns, name)) }}), '') as {{ name }},
        {% endfor %}
        {{ loop.index }} as precedence

    from {{ table }} as shop
{% else %}
    select
        item_id,
        {% for name in ['language', 'title', 'description', 'url', 'category'] %}
            {{ as_text('null', 35) }} as {{ name }},
        {% endfor %}
        1 as precedence

    from {{ ref('input_items') }}
    where false
{% endfor %}

{{ config(enabled=uses('carts')) }}

{% do platform_model('carts') if platform_has_carts() %}
{% set own = added_table('carts') %}
{% set columns = shop_columns(own, ['customer_id', 'item_id', 'updated_at']) if columns_of(own) else {} %}
{% if 'cart' in kinds_in_use() and not columns and not platform_has_carts() %}
    {% do say_when_building('No cart will be reminded of: the shop has no table carts. See docs/kinds-of-mail.md.') %}
{% endif %}

with

carts as (

    {% if columns %}
        select
            {{ id_text('shop.customer_id') }} as customer_id,
            {{ id_text('shop.item_id') }} as item_id,
            {{ id_text('null') }} as variant_id,
            {{ on_shop_clock(columns, 'updated_at') }} as updated_at,
            {{ as_text(optional(columns, 'url'), 2000) }} as url

        from {{ own }} as shop
    {% elif platform_has_carts() %}
        select
            {{ id_text('customer_id') }} as customer_id,
            {{ id_text('item_id') }} as item_id,
            {{ id_text('variant_id') }} as variant_id,
            {{ as_timestamp('updated_at') }} as updated_at,
            {{ as_text('url', 2000) }} as url

        from {{ platform_model('carts') }}
    {% else %}
        {{ no_rows({
            'customer_id': 'text', 'item_id': 'text', 'variant_id': 'text', 'updated_at': 'timestamp', 'url': 'text',
        }) }}
    {% endif %}

)

select
    {{ id_from_text('customer_id', 'customer_id') }} as customer_id,
    {{ id_from_text('item_id', 'item_id') }} as item_id,
    variant_id,
    updated_at,
    url

from carts

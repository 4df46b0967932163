{% if platform_has_variants() %}
    select
        item_id,
        {{ id_text('variant_id') }} as variant_id,
        {{ as_text('title') }} as title,
        {{ as_decimal('price') }} as price,
        {{ as_decimal('regular_price') }} as regular_price,
        {{ as_text('price_note') }} as price_note,
        coalesce(is_available, false) as is_available

    from {{ platform_model('variants') }}
    where variant_id is not null
{% else %}
    select
        item_id,
        {{ id_text('null') }} as variant_id,
        title,
        price,
        regular_price,
        price_note,
        is_available

    from {{ ref('input_items') }}
    where false
{% endif %}

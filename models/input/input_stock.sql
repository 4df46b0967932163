{{ config(enabled=uses('stock')) }}

{% set columns = columns_of(ref('input_items')) %}

{% if platform_has_carts() %}
    select
        item_id,
        coalesce({{ id_text('variant_id') }}, '') as variant_id,
        {{ as_double('quantity') }} as quantity

    from {{ platform_model('stock') }}
{% else %}
    select
        item_id,
        {{ id_text("''") }} as variant_id,
        {{ as_double(number_or_null(as_text(optional(columns, 'stock')))) }} as quantity

    from {{ ref('input_items') }}
{% endif %}

{{ config(enabled=uses('wishes')) }}

select
    customer_id,
    item_id,
    variant_id,
    updated_at as wanted_at

from {{ ref('input_carts') }}

{% if platform_has_carts() %}
    union all

    select
        {{ id_from_text(id_text('customer_id'), 'customer_id') }} as customer_id,
        {{ id_from_text(id_text('item_id'), 'item_id') }} as item_id,
        {{ id_text('variant_id') }} as variant_id,
        {{ as_timestamp('wanted_at') }} as wanted_at

    from {{ platform_model('wishes') }}
{% endif %}

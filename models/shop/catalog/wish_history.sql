{{ config(enabled=uses('wishes'), meta={'primary_key': ['customer_id', 'item_id', 'variant_id']}) }}

{% set days_kept = 90 %}

with

-- A shop soon empties a cart, so this keeps its own last state, with ids as text.
wishes as (

    select
        {{ id_text('customer_id') }} as customer_id,
        {{ id_text('item_id') }} as item_id,
        coalesce(variant_id, '') as variant_id,
        wanted_at,
        true as is_shown

    from {{ ref('input_wishes') }}
    where customer_id is not null and item_id is not null

    {% if columns_of(this) %}
        union all

        select
            customer_id,
            item_id,
            variant_id,
            wanted_at,
            false as is_shown

        from {{ this }}
    {% endif %}

)

-- A wish without a date counts from the build that first saw it.
select
    customer_id,
    item_id,
    variant_id,
    coalesce(max(wanted_at), {{ as_timestamp(timestamp_literal(shop_now())) }}) as wanted_at

from wishes
group by customer_id, item_id, variant_id
having count(case when is_shown or wanted_at > {{ today(-days_kept) }} then 1 end) > 0

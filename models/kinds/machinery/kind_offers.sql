{{ config(enabled=uses('kinds')) }}

with

no_item as (  -- noqa: ST03

    -- A null of the type that the shop's ids have.
    select min(item_id) as item_id from {{ ref('shop_items') }}
    where false

)

-- A kind's model needs only customer_id. Each other column has its default here.
{% for kind in kinds_in_use() %}
    {% set relation = ref('kind_' ~ kind) %}
    {% set columns = columns_of(relation) %}
    {{ 'union all' if not loop.first }}
    select
        {{ text_or_null(kind, 32) }} as kind,
        offers.customer_id,
        {{ 'items.item_id' if 'item_id' in columns else 'no_item.item_id' }} as item_id,
        {{ as_double('offers.score' if 'score' in columns else 1) }} as score,
        {{ 'offers.has_ordinary_picks' if 'has_ordinary_picks' in columns else 'true' }} as has_ordinary_picks,
        {{ 'offers.is_ended_by_purchase' if 'is_ended_by_purchase' in columns else 'false' }} as is_ended_by_purchase

    from {{ relation }} as offers
    {% if 'item_id' in columns %}
        left join {{ ref('shop_items') }} as items on offers.item_id = items.item_id
        where offers.item_id is null or items.is_available
    {% else %}
        cross join no_item
    {% endif %}
{% endfor %}

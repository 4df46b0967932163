{# In grams, milliliters or meters. #}
{% set sizes = {
    'mg': 0.001, 'kg': 1000, 'oz': 28.349523, 'lb': 453.59237, 'cl': 10, 'l': 1000, 'cm': 0.01, 'mm': 0.001,
} %}
{% set options = 'coalesce(nullif(' ~ as_text("concat_ws(' / ', option1_value, option2_value, option3_value)", 255)
    ~ ", 'Default Title'), '')" %}
{% set quantity = 'coalesce(variants.variant_inventory_qty, stock.quantity, (select min(0) from stock as any_stock))' %}

with

stock as (

    -- With several locations, the quantities are in an export of their own.
    select
        {{ as_text('handle', 255) }} as handle,
        {{ options }} as options,
        sum(coalesce(available, 0)) as quantity

    from {{ exported('shopify_inventory', is_optional=true) }} as loaded
    group by 1, 2

),

variants as (

    select
        *,
        {{ options }} as options,
        variant_inventory_tracker is null
        or coalesce(lower(variant_inventory_policy), '') in ('continue', 'true') as is_unlimited,
        {% for part in ['total', 'base'] %}
            unit_price_{{ part }}_measure * case lower(unit_price_{{ part }}_measure_unit)
                {% for unit, size in sizes.items() %}
                    when '{{ unit }}' then {{ size }}
                {% endfor %}
                else 1
            end as {{ part }}_size,
        {% endfor %}
        concat_ws(
            ' ', {{ as_text('nullif(' ~ as_integer('unit_price_base_measure') ~ ', 1)') }},
            lower({{ as_text('unit_price_base_measure_unit') }})
        ) as unit

    from {{ exported('shopify_products') }} as loaded
    where variant_price is not null

)

select
    products.item_id,
    -- The export has no id for a variant.
    case when variants.options <> '' then substr({{ sha256_hex('variants.options') }}, 1, 16) end as variant_id,
    concat_ws(' - ', products.title, nullif(variants.options, '')) as title,
    {{ as_text("replace(variants.variant_sku, " ~ literal("'") ~ ", '')", 255) }} as sku,
    variants.variant_price as price,
    greatest(coalesce(variants.variant_compare_at_price, 0), variants.variant_price) as regular_price,
    {{ unit_price_text(ratio('variants.variant_price * variants.base_size', 'variants.total_size'), 'variants.unit') }}
        as price_note,
    coalesce(variants.variant_requires_shipping, true) as needs_shipping,
    variants.variant_inventory_tracker is not null and variants.variant_inventory_qty is null as needs_inventory,
    variants.is_unlimited or {{ quantity }} > 0 as is_available,
    case when not variants.is_unlimited then {{ quantity }} end as quantity

from variants
inner join {{ ref('stg_shopify__products') }} as products on {{ as_text('variants.handle', 255) }} = products.handle
left join stock on products.handle = stock.handle and variants.options = stock.options

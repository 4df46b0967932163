with

namesakes as (

    select
        {{ as_text('name') }} as name,
        min(id) as first_id

    from {{ exported('shopify_orders') }} as loaded
    group by 1
    having count(distinct id) > 1

)

select
    loaded.*,
    -- The first order of a name goes by that alone, so that it stays the same order when a second arrives.
    {{ id_text(
        "case when loaded.id <> namesakes.first_id then concat(loaded.name, '-', loaded.id) else loaded.name end"
    ) }} as order_id,
    coalesce({{ as_text('lineitem_name', 255) }}, '') as line_name,
    coalesce({{ as_text("replace(lineitem_sku, " ~ literal("'") ~ ", '')", 255) }}, '') as sku,
    loaded.lineitem_quantity * loaded.lineitem_price - coalesce(loaded.lineitem_discount, 0) as amount

from {{ exported('shopify_orders') }} as loaded
left join namesakes on namesakes.name = {{ as_text('loaded.name') }}

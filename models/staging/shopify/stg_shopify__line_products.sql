with

sold as (

    select distinct
        coalesce({{ as_text('lineitem_name', 255) }}, '') as line_name,
        coalesce({{ as_text("replace(lineitem_sku, " ~ literal("'") ~ ", '')", 255) }}, '') as sku

    from {{ exported('shopify_orders') }}

),

matches as (

    -- A line names no product. The surest way to trace it comes first.
    select
        sold.*,
        variants.item_id,
        1 as way

    from sold
    inner join {{ ref('stg_shopify__variants') }} as variants on sold.sku = variants.sku

    union all

    select
        sold.*,
        variants.item_id,
        2 as way

    from sold
    inner join {{ ref('stg_shopify__variants') }} as variants
        on sold.line_name = concat_ws(' - ', variants.title, nullif(variants.variant_title, ''))

    union all

    -- A variant that is no longer there.
    select
        sold.*,
        products.item_id,
        3 as way

    from sold
    inner join {{ ref('stg_shopify__products') }} as products
        on products.title = {{ remove_matches('sold.line_name', ' - ([^ ]| +[^ -]| -[^ ])*$') }}

),

ranked as (

    select
        line_name,
        sku,
        min(item_id) as item_id,
        row_number() over (partition by line_name, sku order by way) as choice

    from matches
    group by line_name, sku, way
    having count(distinct item_id) = 1

)

select
    line_name,
    sku,
    item_id

from ranked
where choice = 1

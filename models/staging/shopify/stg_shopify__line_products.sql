with

sold as (

    select distinct
        line_name,
        sku

    from {{ ref('stg_shopify__order_rows') }}

    {% if uses('carts') %}
        union distinct

        select
            line_name,
            sku

        from {{ ref('stg_shopify__checkout_rows') }}
    {% endif %}

),

matches as (

    -- The surest way to trace a line comes first. Only the API names its product.
    select distinct
        order_rows.line_name,
        order_rows.sku,
        products.item_id,
        {{ as_text('null', 16) }} as variant_id,
        0 as way

    from {{ ref('stg_shopify__order_rows') }} as order_rows
    inner join {{ ref('stg_shopify__products') }} as products
        on {{ as_text('order_rows.lineitem_product_id', 32) }} = products.product_number

    union all

    select
        sold.*,
        variants.item_id,
        variants.variant_id,
        1 as way

    from sold
    inner join {{ ref('stg_shopify__variants') }} as variants on sold.sku = variants.sku

    union all

    select
        sold.*,
        variants.item_id,
        variants.variant_id,
        2 as way

    from sold
    inner join {{ ref('stg_shopify__variants') }} as variants on sold.line_name = variants.title

    union all

    -- A variant that is no longer there.
    select
        sold.*,
        products.item_id,
        case when products.has_variants and sold.line_name <> products.title then 'gone' end as variant_id,
        3 as way

    from sold
    inner join {{ ref('stg_shopify__products') }} as products
        on products.title = {{ remove_matches('sold.line_name', ' - ([^ ]| +[^ -]| -[^ ])*$') }}

),

traced as (

    select
        line_name,
        sku,
        min(item_id) as item_id,
        case when count(*) = 1 then min(variant_id) end as variant_id,
        way

    from matches
    group by line_name, sku, way
    having count(distinct item_id) = 1

)

select distinct
    line_name,
    sku,
    first_value(item_id) over (partition by line_name, sku order by way) as item_id,
    -- Variants can share a SKU, and then only the name tells them apart.
    first_value(variant_id) over (partition by line_name, sku order by variant_id is null, way) as variant_id

from traced

with

variants as (

    select
        *,
        row_number() over (
            partition by item_id
            order by case when is_in_stock then 1 else 2 end asc, price asc, coalesce(compare_at_price, price) asc
        ) as price_rank,
        count(case when is_in_stock then 1 end) over (partition by item_id) as variants_in_stock

    from {{ ref('stg_shopify__variants') }}

)

select
    products.item_id,
    products.title,
    products.is_published and coalesce(cheapest.variants_in_stock, 0) > 0 as is_available,
    products.description,
    cheapest.price,
    case when cheapest.compare_at_price > cheapest.price then cheapest.compare_at_price else cheapest.price end
        as regular_price,
    case
        when {{ shop_url_var() }} is not null then concat({{ shop_url_var() }}, '/products/', products.handle)
    end as url,
    products.image_url,
    products.vendor,
    products.product_type,
    products.tags

from {{ ref('stg_shopify__products') }} as products
left join variants as cheapest on products.item_id = cheapest.item_id and cheapest.price_rank = 1

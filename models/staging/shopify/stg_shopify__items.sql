with

variants as (

    select
        *,
        row_number() over (
            partition by item_id
            order by case when is_available then 1 else 2 end asc, price asc, regular_price asc
        ) as price_rank,
        max(case when is_available then price end) over (partition by item_id) as highest_price

    from {{ ref('stg_shopify__variants') }}

)

select
    products.item_id,
    products.title,
    products.is_published and coalesce(cheapest.is_available, false) as is_available,
    products.description,
    cheapest.price,
    cheapest.regular_price,
    cheapest.highest_price > cheapest.price as has_price_range,
    cheapest.price_note,
    case when products.is_gift_card then false end as is_merchandise,
    cheapest.needs_shipping,
    case when settings.shop_url is not null then concat(settings.shop_url, '/products/', products.handle) end as url,
    -- The mail shows a picture at 132 pixels, and Shopify's servers scale it on request.
    case
        when not {{ matches('products.image_url', '^https?://(cdn[.]shopify[.]com|[^/]+/cdn/shop)/') }}
            then products.image_url
        when products.image_url like '%?%' then concat(products.image_url, '&width=400')
        when products.image_url is not null then concat(products.image_url, '?width=400')
    end as image_url,
    products.published_at as added_at,
    products.vendor as brand,
    products.vendor,
    products.product_type,
    products.tags

from {{ ref('stg_shopify__products') }} as products
cross join {{ ref('stg_shopify__settings') }} as settings
left join variants as cheapest on products.item_id = cheapest.item_id and cheapest.price_rank = 1

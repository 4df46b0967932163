{% set handle = as_text('handle', 255) %}

with

pictures as (

    select
        {{ handle }} as handle,
        image_src,
        row_number() over (
            partition by {{ handle }} order by image_position is null, image_position, image_src
        ) as place

    from {{ exported('shopify_products') }} as loaded
    where image_src is not null

),

products as (

    select
        {{ handle }} as handle,
        max({{ as_text('title', 255) }}) as title,
        max(body_html) as description,
        max(vendor) as vendor,
        max(tags) as tags,
        max({{ as_text('product_id', 32) }}) as product_number,
        min(published_at) as published_at,
        -- Without a type of the shop's own, the last part of Shopify's `Home > Kitchen > Teapots`.
        {{ as_text(
            'coalesce(max(type), trim(' ~ remove_matches("max(nullif(product_category, 'Uncategorized'))", '.*>') ~ '))',
            120
        ) }} as product_type,
        count(case when gift_card then 1 end) > 0 as is_gift_card,
        count(case when variant_price is not null and option1_value <> 'Default Title' then 1 end) > 0 as has_variants,
        count(case when published and coalesce(lower(status), 'active') = 'active' then 1 end) > 0 as is_published

    from {{ exported('shopify_products') }} as loaded
    group by 1

)

select
    products.*,
    -- An id has at most 64 characters.
    {{ id_text(
        'case when ' ~ character_count('products.handle') ~ ' <= 64 then products.handle else '
        ~ "concat(substr(products.handle, 1, 51), '-', substr(" ~ sha256_hex('products.handle') ~ ', 1, 12)) end'
    ) }} as item_id,
    pictures.image_src as image_url

from products
left join pictures on products.handle = pictures.handle and pictures.place = 1

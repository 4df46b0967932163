with

hidden as (

    select assigned.object_id as product_id

    from {{ prefixed_table('woocommerce', 'term_relationships') }} as assigned
    inner join {{ prefixed_table('woocommerce', 'term_taxonomy') }} as taxonomy
        on assigned.term_taxonomy_id = taxonomy.term_taxonomy_id
    inner join {{ prefixed_table('woocommerce', 'terms') }} as terms on taxonomy.term_id = terms.term_id
    where taxonomy.taxonomy = 'product_visibility' and terms.slug = 'exclude-from-catalog'

),

by_price as (

    select
        *,
        row_number() over (partition by product_id order by price, post_id) as place

    from {{ ref('stg_woocommerce__prices') }}

),

prices as (

    select
        product_id,
        min(price) as price,
        min(regular_price) as regular_price,
        max(price) > min(price) as has_price_range,
        max(case when place = 1 then price_note end) as price_note

    from by_price
    group by product_id

)

select
    posts.id as item_id,
    posts.post_title as title,
    products.is_published
    and posts.post_password = ''
    and posts.id not in (select hidden.product_id from hidden)
    and products.is_in_stock
    and case coalesce(products.product_type, 'simple')
        when 'grouped' then false
        when 'external' then true
        else prices.price is not null
    end as is_available,
    coalesce(nullif(posts.post_excerpt, ''), posts.post_content) as description,
    prices.price,
    prices.regular_price,
    prices.has_price_range,
    prices.price_note,
    -- WooCommerce's own extension marks a gift card, and other plugins give it a type.
    case when products.is_gift_card or {{ matches('products.product_type', 'gift.?c|voucher') }} then false end
        as is_merchandise,
    products.needs_shipping,
    case
        -- WordPress leads from this address to the product's own, whatever pattern that has.
        when settings.link_style = 'custom' or not products.is_published or posts.post_name = ''
            then concat(settings.shop_url, '/?post_type=product&p=', posts.id)
        when
            settings.link_style = 'plain'
            then concat(settings.shop_url, '/?product=', {{ as_text('posts.post_name') }})
        else concat(
            settings.shop_url, '/', settings.product_base, '/', {{ as_text('posts.post_name') }}, settings.link_ending
        )
    end as url,
    pictures.url as image_url,
    (
        select min({{ as_text('terms.name') }})
        from {{ prefixed_table('woocommerce', 'term_relationships') }} as assigned
        {{ then_join() }} {{ prefixed_table('woocommerce', 'term_taxonomy') }} as taxonomy
            on assigned.term_taxonomy_id = taxonomy.term_taxonomy_id
        inner join {{ prefixed_table('woocommerce', 'terms') }} as terms on taxonomy.term_id = terms.term_id
        -- WooCommerce's own brands, those of two plugins, and an attribute of that name.
        where
            assigned.object_id = posts.id
            and taxonomy.taxonomy in ('product_brand', 'pwb-brand', 'yith_product_brand', 'pa_brand')
    ) as brand,
    posts.post_date as added_at,
    products.product_type

from {{ ref('stg_woocommerce__products') }} as products
{{ then_join() }} {{ prefixed_table('woocommerce', 'posts') }} as posts on products.post_id = posts.id
left join prices on products.post_id = prices.product_id
left join {{ ref('stg_woocommerce__pictures') }} as pictures on products.picture_id = pictures.picture_id
cross join {{ ref('stg_woocommerce__settings') }} as settings
where posts.post_type = 'product' and posts.post_status <> 'auto-draft' and posts.id = {{ original_of('posts.id') }}

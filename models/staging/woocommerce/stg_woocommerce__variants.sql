select
    prices.product_id as item_id,
    prices.post_id as variant_id,
    posts.post_title as title,
    prices.price,
    prices.regular_price,
    prices.price_note,
    prices.is_in_stock as is_available

from {{ ref('stg_woocommerce__prices') }} as prices
{{ then_join() }} {{ prefixed_table('woocommerce', 'posts') }} as posts on prices.post_id = posts.id
where prices.post_id <> prices.product_id

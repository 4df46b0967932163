select
    translations.original_id as item_id,
    translations.language,
    posts.post_title as title,
    coalesce(nullif(posts.post_excerpt, ''), posts.post_content) as description,
    -- A language may have its own folder, domain and word for `product`. WordPress leads from here to that address.
    concat(settings.shop_url, '/?post_type=product&p=', posts.id, '&lang=', translations.code) as url

from {{ ref('stg_woocommerce__translations') }} as translations
{{ then_join() }} {{ prefixed_table('woocommerce', 'posts') }} as posts on translations.translated_id = posts.id
cross join {{ ref('stg_woocommerce__settings') }} as settings
where
    translations.kind = 'post'
    and translations.translated_id <> translations.original_id
    and posts.post_type = 'product'
    and posts.post_status = 'publish'
    and posts.post_password = ''

{% set number, word = number_or_null('meta.meta_value'), as_text('meta.meta_value', 200) %}

select
    posts.id as post_id,
    max(case when posts.post_type = 'product' then posts.id else posts.post_parent end) as product_id,
    max(posts.post_status = 'publish') as is_published,
    -- A variable or grouped product has a row for the price of each of its parts.
    min(case when meta.meta_key = '_price' then {{ number }} end) as price,
    min(case when meta.meta_key = '_regular_price' then {{ number }} end) as regular_price,
    coalesce(max(case when meta.meta_key = '_stock_status' then {{ word }} end), '') <> 'outofstock' as is_in_stock,
    max(case when meta.meta_key = '_tax_class' then {{ word }} end) as tax_class,
    max(case when meta.meta_key = '_tax_status' then {{ word }} end) as tax_status,
    coalesce(max(case when meta.meta_key = '_virtual' then {{ word }} end), '') <> 'yes' as needs_shipping,
    coalesce(max(case when meta.meta_key = '_gift_card' then {{ word }} end), '') = 'yes' as is_gift_card,
    max(case when meta.meta_key = '_subscription_period' then {{ word }} end) as period,
    max(case when meta.meta_key = '_subscription_period_interval' then {{ number }} end) as periods,
    {{ as_integer("max(case when meta.meta_key = '_thumbnail_id' then " ~ number ~ ' end)') }} as picture_id,
    (
        select max({{ as_text('terms.slug', 64) }})
        from {{ prefixed_table('woocommerce', 'term_relationships') }} as assigned
        inner join {{ prefixed_table('woocommerce', 'term_taxonomy') }} as taxonomy
            on assigned.term_taxonomy_id = taxonomy.term_taxonomy_id
        inner join {{ prefixed_table('woocommerce', 'terms') }} as terms on taxonomy.term_id = terms.term_id
        where assigned.object_id = posts.id and taxonomy.taxonomy = 'product_type'
    ) as product_type

from {{ prefixed_table('woocommerce', 'posts') }} as posts
left join {{ prefixed_table('woocommerce', 'postmeta') }} as meta
    on
        posts.id = meta.post_id
        and meta.meta_key in (
            '_price', '_regular_price', '_stock_status', '_tax_class', '_tax_status', '_thumbnail_id',
            '_virtual', '_gift_card', '_subscription_period', '_subscription_period_interval'
        )
where posts.post_type in ('product', 'product_variation')
group by posts.id

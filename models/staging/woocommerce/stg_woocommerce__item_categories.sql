select
    posts.id as item_id,
    {{ original_of('taxonomy.term_id', 'category') }} as category_id

from {{ prefixed_table('woocommerce', 'term_relationships') }} as assigned
inner join {{ prefixed_table('woocommerce', 'term_taxonomy') }} as taxonomy
    on assigned.term_taxonomy_id = taxonomy.term_taxonomy_id
inner join {{ prefixed_table('woocommerce', 'posts') }} as posts on assigned.object_id = posts.id
where
    taxonomy.taxonomy = 'product_cat'
    and posts.post_type = 'product'
    and posts.post_status <> 'auto-draft'
    and posts.id = {{ original_of('posts.id') }}

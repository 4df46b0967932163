select
    taxonomy.term_id as category_id,
    taxonomy.parent as parent_id,
    replace(terms.name, '&amp;', '&') as name

from {{ prefixed_table('woocommerce', 'term_taxonomy') }} as taxonomy
inner join {{ prefixed_table('woocommerce', 'terms') }} as terms on taxonomy.term_id = terms.term_id
cross join {{ ref('stg_woocommerce__settings') }} as settings
where
    taxonomy.taxonomy = 'product_cat'
    and terms.slug <> 'uncategorized'
    and {{ original_of('terms.term_id', 'category') }} <> coalesce(settings.default_category_id, 0)

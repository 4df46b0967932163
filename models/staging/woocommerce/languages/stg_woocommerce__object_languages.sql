{% set plugin = platform_setting('translation_plugin') %}
{% set taxonomy = prefixed_table('woocommerce', 'term_taxonomy') %}
{% set assigned = prefixed_table('woocommerce', 'term_relationships') %}
{% set wpml = prefixed_table('woocommerce', 'icl_translations', is_optional=plugin != 'wpml') %}

{% if plugin == 'polylang' %}
    -- A language is a term, and so is each family of translations.
    select
        case when languages.taxonomy = 'language' then 'post' else 'category' end as kind,
        spoken.object_id,
        {{ remove_matches(as_text('terms.slug', 35), '^pll_') }} as code,
        {{ wordpress_language(php_value('languages.description', 'locale')) }} as locale,
        (
            select min(families.term_taxonomy_id)
            from {{ assigned }} as members
            inner join {{ taxonomy }} as families on members.term_taxonomy_id = families.term_taxonomy_id
            where
                members.object_id = spoken.object_id
                and families.taxonomy
                = case when languages.taxonomy = 'language' then 'post_translations' else 'term_translations' end
        ) as family_id,
        false as is_source

    from {{ taxonomy }} as languages
    inner join {{ prefixed_table('woocommerce', 'terms') }} as terms on languages.term_id = terms.term_id
    inner join {{ assigned }} as spoken on languages.term_taxonomy_id = spoken.term_taxonomy_id
    where languages.taxonomy in ('language', 'term_language')
{% elif plugin == 'wpml' %}
    -- A category stands here under its term_taxonomy_id.
    select
        case when wpml.element_type = 'tax_product_cat' then 'category' else 'post' end as kind,
        coalesce(taxonomy.term_id, wpml.element_id) as object_id,
        {{ as_text('wpml.language_code', 35) }} as code,
        {{ as_text('null', 35) }} as locale,
        wpml.trid as family_id,
        wpml.source_language_code is null as is_source

    from {{ wpml }} as wpml
    left join {{ taxonomy }} as taxonomy
        on wpml.element_type = 'tax_product_cat' and wpml.element_id = taxonomy.term_taxonomy_id
    where wpml.element_type in ('post_product', 'post_product_variation', 'tax_product_cat')
{% else %}
    {{ no_rows({
        'kind': 'text', 'object_id': 'integer', 'code': 'text', 'locale': 'text', 'family_id': 'integer',
        'is_source': 'boolean',
    }) }}
{% endif %}

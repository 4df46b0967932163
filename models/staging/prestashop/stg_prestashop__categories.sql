select
    categories.id_category as category_id,
    categories.id_parent as parent_id,
    texts.name

from {{ prefixed_table('prestashop', 'category') }} as categories
cross join {{ ref('stg_prestashop__settings') }} as settings
inner join {{ prefixed_table('prestashop', 'category_lang') }} as texts
    on
        categories.id_category = texts.id_category
        and settings.id_shop = texts.id_shop
        and settings.lang_default = texts.id_lang
where categories.active = 1 and categories.id_category not in (settings.root_category, settings.home_category)

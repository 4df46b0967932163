select
    texts.id_category as category_id,
    languages.language,
    texts.name

from {{ prefixed_table('prestashop', 'category_lang') }} as texts
inner join {{ ref('stg_prestashop__settings') }} as settings on texts.id_shop = settings.id_shop
inner join {{ ref('stg_prestashop__languages') }} as languages on texts.id_lang = languages.id_lang
where languages.is_active and languages.id_lang <> settings.lang_default

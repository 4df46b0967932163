select
    translations.original_id as category_id,
    translations.language,
    categories.name

from {{ ref('stg_woocommerce__translations') }} as translations
inner join {{ ref('stg_woocommerce__categories') }} as categories on translations.translated_id = categories.category_id
where translations.kind = 'category' and translations.translated_id <> translations.original_id

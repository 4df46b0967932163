select
    item_id,
    language,
    title,
    description,
    url

from {{ ref('stg_prestashop__product_texts') }}
where not is_default

select
    products.id_product as item_id,
    languages.language,
    languages.id_lang = settings.lang_default as is_default,
    texts.name as title,
    coalesce(nullif(texts.description_short, ''), texts.description) as description,
    {{ as_text('texts.link_rewrite') }} as slug,
    case
        when settings.has_usual_links
            then
                concat(
                    concat_ws(
                        '/',
                        settings.shop_url,
                        case when settings.has_several_languages then languages.iso_code end,
                        {{ as_text('category.link_rewrite') }},
                        concat_ws(
                            '-',
                            products.id_product,
                            {{ as_text('texts.link_rewrite') }},
                            nullif({{ as_text('codes.ean13') }}, '')
                        )
                    ),
                    '.html'
                )
        -- PrestaShop leads from this address to the product's own, whatever route that has.
        else concat(
            settings.shop_url, '/index.php?controller=product&id_product=', products.id_product,
            '&id_lang=', languages.id_lang
        )
    end as url

from {{ ref('stg_prestashop__settings') }} as settings
inner join {{ prefixed_table('prestashop', 'product_shop') }} as products on settings.id_shop = products.id_shop
inner join {{ prefixed_table('prestashop', 'product') }} as codes on products.id_product = codes.id_product
inner join {{ prefixed_table('prestashop', 'product_lang') }} as texts
    on products.id_product = texts.id_product and products.id_shop = texts.id_shop
inner join {{ ref('stg_prestashop__languages') }} as languages on texts.id_lang = languages.id_lang
left join {{ prefixed_table('prestashop', 'category_lang') }} as category
    on
        products.id_category_default = category.id_category
        and products.id_shop = category.id_shop
        and texts.id_lang = category.id_lang
where languages.is_active or languages.id_lang = settings.lang_default

with

names as (

    select
        chosen.id_product_attribute as variant_id,
        {{ joined_texts(as_text('texts.name', 100), ' / ', 'texts.id_attribute') }} as name

    from {{ prefixed_table('prestashop', 'product_attribute_combination') }} as chosen
    inner join {{ prefixed_table('prestashop', 'attribute_lang') }} as texts on chosen.id_attribute = texts.id_attribute
    inner join {{ ref('stg_prestashop__settings') }} as settings on texts.id_lang = settings.lang_default
    group by chosen.id_product_attribute

)

select
    prices.id_product as item_id,
    prices.variant_id,
    concat_ws(' - ', {{ as_text('texts.name') }}, names.name) as title,
    prices.price,
    prices.regular_price,
    prices.price_note,
    orderable.id_product is not null as is_available

from {{ ref('stg_prestashop__prices') }} as prices
cross join {{ ref('stg_prestashop__settings') }} as settings
inner join {{ prefixed_table('prestashop', 'product_lang') }} as texts
    on
        prices.id_product = texts.id_product
        and settings.id_shop = texts.id_shop
        and settings.lang_default = texts.id_lang
left join names on prices.variant_id = names.variant_id
left join {{ ref('stg_prestashop__orderable') }} as orderable
    on prices.id_product = orderable.id_product and prices.variant_id = orderable.variant_id
where prices.variant_id > 0

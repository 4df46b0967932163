with

orderable as (

    select distinct id_product from {{ ref('stg_prestashop__orderable') }}

),

prices as (

    -- The shop shows the default variant's price. It is the start of a range if the others are dearer.
    select
        id_product,
        {% for name in ['price', 'regular_price', 'price_note'] %}
            max(case when is_default then {{ name }} end) as {{ name }},
        {% endfor %}
        max(price) > min(price) and min(price) = max(case when is_default then price end) as has_price_range

    from {{ ref('stg_prestashop__prices') }}
    group by id_product

),

open_to_visitors as (

    select distinct assigned.id_product

    from {{ prefixed_table('prestashop', 'category_product') }} as assigned
    inner join {{ prefixed_table('prestashop', 'category_group') }} as access
        on assigned.id_category = access.id_category
    inner join {{ ref('stg_prestashop__settings') }} as settings on access.id_group = settings.unidentified_group

)

select
    products.id_product as item_id,
    texts.title,
    products.active = 1
    and products.available_for_order = 1
    and products.visibility <> 'none'
    and settings.catalog_mode = 0
    and orderable.id_product is not null
    and open_to_visitors.id_product is not null as is_available,
    texts.description,
    prices.price,
    prices.regular_price,
    prices.has_price_range,
    prices.price_note,
    codes.is_virtual = 0 as needs_shipping,
    texts.url,
    case
        when cover.id_image is null then null
        when settings.rewriting_settings = 1 and settings.has_large_pictures
            then concat(settings.shop_url, '/', cover.id_image, '-large_default/', texts.slug, '.jpg')
        -- The file itself: picture 123 is img/p/1/2/3/123.jpg.
        else concat(
            concat_ws(
                '/', settings.shop_url, 'img/p',
                {% for place in range(1, 11) %}
                    nullif(substr({{ as_text('cover.id_image') }}, {{ place }}, 1), ''),
                {% endfor %}
                cover.id_image
            ),
            case when settings.has_large_pictures then '-large_default' else '' end, '.jpg'
        )
    end as image_url,
    makers.name as brand,
    products.date_add as added_at,
    codes.reference

from {{ ref('stg_prestashop__settings') }} as settings
inner join {{ prefixed_table('prestashop', 'product_shop') }} as products on settings.id_shop = products.id_shop
inner join {{ prefixed_table('prestashop', 'product') }} as codes on products.id_product = codes.id_product
left join {{ ref('stg_prestashop__product_texts') }} as texts
    on products.id_product = texts.item_id and texts.is_default
left join {{ prefixed_table('prestashop', 'image_shop') }} as cover
    on products.id_product = cover.id_product and products.id_shop = cover.id_shop and cover.cover = 1
left join {{ prefixed_table('prestashop', 'manufacturer') }} as makers on codes.id_manufacturer = makers.id_manufacturer
left join prices on products.id_product = prices.id_product
left join orderable on products.id_product = orderable.id_product
left join open_to_visitors on products.id_product = open_to_visitors.id_product

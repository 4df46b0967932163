{{ config(enabled=setting('shop') == 'shopify' and has_found('pull')) }}

select
    products.item_id,
    texts.locale as language,
    texts.title,
    texts.body_html as description,
    case
        when texts.path is not null
            then concat(
                settings.shop_url, {{ as_text('texts.path') }}, '/',
                coalesce({{ as_text('texts.handle') }}, products.handle)
            )
    end as url

from {{ exported('shopify_translations', is_optional=true) }} as texts
inner join {{ ref('stg_shopify__products') }} as products
    on {{ as_text('texts.product_id', 32) }} = products.product_number
cross join {{ ref('stg_shopify__settings') }} as settings

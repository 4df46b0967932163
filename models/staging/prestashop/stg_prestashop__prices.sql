{# Before PrestaShop 8 there is only its ratio to the price. #}
{% set has_unit_prices = 'unit_price' in columns_of(prefixed_table('prestashop', 'product_shop')) %}

with

net as (

    select
        products.id_product,
        coalesce(variants.id_product_attribute, 0) as variant_id,
        variants.id_product is null or coalesce(variants.default_on, 0) = 1 as is_default,
        products.unity as unit,
        -- The unit price is entered for the price before any sale, and moves with it.
        {{ ratio(
            ('products.unit_price' if has_unit_prices else ratio('products.price', 'products.unit_price_ratio'))
            ~ ' + coalesce(variants.unit_price_impact, 0)',
            'products.price + coalesce(variants.price, 0)'
        ) }} as unit_factor,
        case when special.price >= 0 then special.price else products.price end
        -- A variant's own fixed price has its surcharge in it.
        + case when special.price >= 0 and special.id_product_attribute > 0 then 0 else coalesce(variants.price, 0) end
            as price,
        case when special.reduction_type = 'percentage' then special.reduction else 0 end as share_off,
        case
            when coalesce(special.reduction_type, '') <> 'amount' then 0
            when special.reduction_tax = 1 and not settings.shows_tax
                then special.reduction / (1 + coalesce(tax.rate, 0))
            when special.reduction_tax = 0 and settings.shows_tax
                then special.reduction * (1 + coalesce(tax.rate, 0))
            else special.reduction
        end as shown_amount_off,
        case when settings.shows_tax then 1 + coalesce(tax.rate, 0) else 1 end as tax_factor,
        settings.price_decimals

    from {{ ref('stg_prestashop__settings') }} as settings
    inner join {{ prefixed_table('prestashop', 'product_shop') }} as products on settings.id_shop = products.id_shop
    left join {{ prefixed_table('prestashop', 'product_attribute_shop') }} as variants
        on products.id_product = variants.id_product and products.id_shop = variants.id_shop
    left join {{ ref('stg_prestashop__special_prices') }} as special
        on products.id_product = special.id_product and coalesce(variants.id_product_attribute, 0) = special.variant_id
    left join {{ ref('stg_prestashop__tax_rates') }} as tax on products.id_tax_rules_group = tax.id_tax_rules_group
    where settings.shows_prices

),

shown as (

    -- PrestaShop rounds to six places first, which decides where a price falls on half a cent.
    select
        *,
        {{ rounded_price(
            'greatest(round(price * tax_factor * (1 - share_off) - shown_amount_off, 6), 0)', 'price_decimals'
        ) }} as shown_price

    from net

)

select
    id_product,
    variant_id,
    is_default,
    shown_price as price,
    {{ rounded_price('round(price * tax_factor, 6)', 'price_decimals') }} as regular_price,
    {{ unit_price_text('shown_price * unit_factor', 'unit') }} as price_note

from shown

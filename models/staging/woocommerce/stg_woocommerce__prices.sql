with

priced as (

    select
        products.post_id as product_id,
        parts.post_id,
        parts.is_in_stock,
        case
            when products.product_type not like '%subscription' or parts.period is null then null
            when parts.periods > 1 then concat('every_', parts.period, 's ', {{ as_text(as_integer('parts.periods')) }})
            else concat('per_', parts.period)
        end as price_note,
        parts.price,
        coalesce(parts.regular_price, parts.price) as regular_price,
        case
            when coalesce(products.tax_status, 'taxable') <> 'taxable' then null
            when coalesce(parts.tax_class, 'parent') = 'parent' then coalesce(products.tax_class, '')
            else parts.tax_class
        end as tax_class,
        settings.price_decimals

    from {{ ref('stg_woocommerce__products') }} as products
    inner join {{ ref('stg_woocommerce__products') }} as parts on products.post_id = parts.product_id
    cross join {{ ref('stg_woocommerce__settings') }} as settings
    where
        parts.price is not null
        and case
            when products.product_type like 'variable%'
                then
                    parts.post_id <> products.post_id
                    and parts.is_published
                    and (parts.is_in_stock or not settings.hides_sold_out)
            else parts.post_id = products.post_id
        end

)

select
    priced.product_id,
    priced.post_id,
    priced.is_in_stock,
    {% for price in ['price', 'regular_price'] %}
        {{ rounded_price(
            'priced.' ~ price ~ ' * coalesce(tax.multiplier, 1) / coalesce(tax.divisor, 1)', 'priced.price_decimals'
        ) }} as {{ price }},
    {% endfor %}
    priced.price_note

from priced
left join {{ ref('stg_woocommerce__tax_factors') }} as tax on priced.tax_class = tax.tax_class

{% set priorities = "coalesce(" ~ as_text('own.priority') ~ ', settings.specific_price_priorities)' %}

with

offered_for as (

    select
        id_specific_price,
        id_product

    from {{ prefixed_table('prestashop', 'specific_price') }}

    union all

    -- One without a product is for them all.
    select
        special.id_specific_price,
        products.id_product

    from {{ prefixed_table('prestashop', 'specific_price') }} as special
    cross join {{ prefixed_table('prestashop', 'product') }} as products
    where special.id_product = 0

),

in_force as (

    select
        products.id_product,
        coalesce(variants.id_product_attribute, 0) as variant_id,
        special.id_product_attribute,
        special.price,
        special.reduction,
        special.reduction_type,
        special.reduction_tax,
        -- As PrestaShop chooses: a variant's own, then one set by hand, then by the shop's list of priorities.
        row_number() over (
            partition by products.id_product, variants.id_product_attribute
            order by
                special.id_product_attribute desc,
                special.from_quantity desc,
                special.id_specific_price_rule asc,
                {% for place in range(1, 5) %}
                    case {{ piece(priorities, "';'", place) }}
                        when 'id_shop' then special.id_shop
                        when 'id_currency' then special.id_currency
                        when 'id_country' then special.id_country
                        when 'id_group' then special.id_group
                    end desc,
                {% endfor %}
                special.{{ quoted('to') }} desc,
                special.{{ quoted('from') }} desc,
                special.id_specific_price asc
        ) as choice

    from {{ ref('stg_prestashop__settings') }} as settings
    inner join {{ prefixed_table('prestashop', 'product_shop') }} as products on settings.id_shop = products.id_shop
    inner join offered_for on products.id_product = offered_for.id_product
    inner join {{ prefixed_table('prestashop', 'specific_price') }} as special
        on offered_for.id_specific_price = special.id_specific_price
    left join {{ prefixed_table('prestashop', 'product_attribute_shop') }} as variants
        on products.id_product = variants.id_product and products.id_shop = variants.id_shop
    left join {{ prefixed_table('prestashop', 'specific_price_priority') }} as own
        on products.id_product = own.id_product
    where
        special.id_product_attribute in (0, variants.id_product_attribute)
        and special.id_shop in (0, settings.id_shop)
        and special.id_currency in (0, settings.currency_default)
        and special.id_country in (0, settings.country_default)
        and special.id_group in (0, settings.unidentified_group)
        and special.id_customer = 0
        and special.id_cart = 0
        and special.from_quantity <= 1
        -- A date of all zeros leaves that end open.
        and coalesce({{ timestamp_or_null('special.' ~ quoted('from')) }} <= {{ time_of_reading() }}, true)
        and coalesce({{ timestamp_or_null('special.' ~ quoted('to')) }} >= {{ time_of_reading() }}, true)

)

select * from in_force
where choice = 1

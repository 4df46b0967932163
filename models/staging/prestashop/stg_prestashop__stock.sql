{{ config(enabled=setting('shop') == 'prestashop' and uses('stock')) }}

with

parts as (

    -- Whether back orders are taken is set for the whole product: 0 deny, 1 allow, 2 as the shop.
    select
        products.id_product as item_id,
        variants.id_product_attribute as variant_id,
        greatest(coalesce(stock.quantity, 0), 0) as quantity

    from {{ ref('stg_prestashop__settings') }} as settings
    inner join {{ prefixed_table('prestashop', 'product_shop') }} as products on settings.id_shop = products.id_shop
    inner join {{ prefixed_table('prestashop', 'stock_available') }} as whole
        on products.id_product = whole.id_product and whole.id_product_attribute = 0
    left join {{ prefixed_table('prestashop', 'product_attribute_shop') }} as variants
        on products.id_product = variants.id_product and products.id_shop = variants.id_shop
    left join {{ prefixed_table('prestashop', 'stock_available') }} as stock
        on
            products.id_product = stock.id_product
            and coalesce(variants.id_product_attribute, 0) = stock.id_product_attribute
    where
        settings.stock_management = 1
        and (whole.out_of_stock = 0 or (whole.out_of_stock = 2 and settings.order_out_of_stock = 0))

)

select
    item_id,
    {{ id_text('variant_id') }} as variant_id,
    {{ as_decimal('quantity') }} as quantity

from parts
where variant_id is not null

union all

-- PrestaShop's own total lets a variant that is oversold take from the others.
select
    item_id,
    null as variant_id,
    {{ as_decimal('sum(quantity)') }} as quantity

from parts
group by item_id

{{ config(enabled=setting('shop') == 'woocommerce' and uses('stock')) }}

with

counts as (

    select
        post_id,
        max(meta_key = '_manage_stock' and meta_value = 'yes') as is_managed,
        max(meta_key = '_backorders' and meta_value in ('yes', 'notify')) as takes_back_orders,
        max(case when meta_key = '_stock' then {{ number_or_null('meta_value') }} end) as quantity

    from {{ prefixed_table('woocommerce', 'postmeta') }}
    where meta_key in ('_manage_stock', '_backorders', '_stock')
    group by post_id

),

parts as (

    -- What can be put in a cart. A variation that has no count of its own draws on its product's.
    select
        products.post_id as item_id,
        nullif(parts.post_id, products.post_id) as variant_id,
        counts.post_id as counted_in,
        case
            when counts.takes_back_orders then null
            when counts.quantity < 0 then 0
            else counts.quantity
        end as quantity

    from {{ ref('stg_woocommerce__products') }} as products
    inner join {{ ref('stg_woocommerce__products') }} as parts on products.post_id = parts.product_id
    left join counts as own on parts.post_id = own.post_id and own.is_managed
    left join counts on coalesce(own.post_id, products.post_id) = counts.post_id and counts.is_managed
    cross join {{ ref('stg_woocommerce__settings') }} as settings
    where
        settings.manages_stock
        and products.post_id = {{ original_of('products.post_id') }}
        and case
            when products.product_type like 'variable%' then parts.post_id <> products.post_id and parts.is_published
            else parts.post_id = products.post_id
        end

),

stores as (

    select distinct
        item_id,
        counted_in,
        quantity

    from parts

)

select
    item_id,
    {{ id_text('variant_id') }} as variant_id,
    {{ as_decimal('quantity') }} as quantity

from parts
where variant_id is not null and quantity is not null

union all

select
    item_id,
    null as variant_id,
    {{ as_decimal('sum(quantity)') }} as quantity

from stores
group by item_id
having count(stores.quantity) = count(*)

{{ config(enabled=setting('shop') == 'shopify' and uses('stock')) }}

with

variants as (

    select
        item_id,
        variant_id,
        case when quantity < 0 then 0 else quantity end as quantity

    from {{ ref('stg_shopify__variants') }}

)

select
    item_id,
    variant_id,
    {{ as_decimal('quantity') }} as quantity

from variants
where variant_id is not null and quantity is not null

union all

select
    item_id,
    null as variant_id,
    {{ as_decimal('sum(quantity)') }} as quantity

from variants
group by item_id
having count(variants.quantity) = count(*)

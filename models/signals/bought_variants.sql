{{ config(meta={'primary_key': ['customer_id', 'lead_item_id']}) }}

with

bought as (

    select
        customer_id,
        lead_item_id,
        item_id,
        variant_id,
        row_number() over (
            partition by customer_id, lead_item_id order by purchased_at desc, purchase_id desc
        ) as steps_back

    from {{ ref('customer_consumption') }}
    where
        is_purchase
        and customer_id is not null
        and lead_item_id is not null
        and (variant_id is not null or item_id in (select variants.item_id from {{ ref('item_variants') }} as variants))

),

in_stock as (

    select distinct
        item_id,
        variant_id

    from {{ ref('input_variants') }}
    where is_available

)

select
    bought.customer_id,
    bought.lead_item_id,
    bought.item_id,
    bought.variant_id,
    bought.variant_id is not null and in_stock.item_id is null as is_sold_out

from bought
left join in_stock on bought.item_id = in_stock.item_id and bought.variant_id = in_stock.variant_id
where bought.steps_back = 1

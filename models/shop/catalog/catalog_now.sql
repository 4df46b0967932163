{{ config(enabled=uses('catalog_history'), meta={'primary_key': ['item_id', 'variant_id']}) }}

with

offered as (

    -- The lowest of several prices moves with their stock, so only the variants' own count.
    select
        item_id,
        {{ id_text("''") }} as variant_id,
        title,
        is_available,
        case when not has_price_range then price end as price

    from {{ ref('input_items') }}

    union all

    select
        variants.item_id,
        variants.variant_id,
        items.title,
        variants.is_available and items.is_available as is_available,
        variants.price

    from {{ ref('input_variants') }} as variants
    inner join {{ ref('shop_items') }} as items on variants.item_id = items.item_id

)

-- Ids are text, as what is kept must outlast a change of their type. A price of 0 is a gap in an import.
select
    {{ id_text('item_id') }} as item_id,
    variant_id,
    coalesce(max({{ comparable_title('title') }}), '') as title,
    count(case when is_available then 1 end) > 0 as is_available,
    min(case when price > 0 then price end) as price

from offered
where item_id is not null
group by 1, 2

{{ config(meta={'primary_key': ['list_number', 'is_practice', 'item_number']}) }}

{% set items_of_the_shop, items_per_category = 5, 4 %}

with

listed as (

    select
        0 as list_number,
        {{ items_of_the_shop }} as list_length,
        is_practice,
        item_number,
        appeal

    from {{ ref('item_trend') }}
    where is_available

    union all

    select
        categories.category_number as list_number,
        {{ items_per_category }} as list_length,
        trend.is_practice,
        trend.item_number,
        trend.appeal

    from {{ ref('item_trend') }} as trend
    inner join {{ ref('shop_item_categories') }} as categories on trend.item_id = categories.item_id
    where trend.is_available

),

ranked as (

    select
        *,
        row_number() over (
            partition by list_number, is_practice order by {{ rounded_for_sorting('appeal') }} desc, item_number asc
        ) as place

    from listed
    where appeal > 0

)

select
    list_number,
    is_practice,
    item_number

from ranked
where place <= list_length

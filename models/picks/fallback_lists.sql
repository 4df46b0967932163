{{ config(meta={'primary_key': ['ranking', 'list_number', 'place']}) }}

{# An item that nobody has bought counts as half of the least that a buyer can count. #}
{% set unsold_buyers, unsold_new_buyers = 0.5, 0.0005 %}

with

rankings as (

    select distinct ranking from {{ ref('variant_settings') }}

),

items as (

    select
        items.item_id,
        {{ comparable_title('items.title') }} as title,
        trend.item_id is not null as has_buyers,
        rankings.ranking,
        case
            when rankings.ranking = 'affinity' then sqrt(coalesce(trend.new_buyers, {{ unsold_new_buyers }}))
            else coalesce({{ as_double('trend.buyers') }}, {{ unsold_buyers }})
        end as appeal

    from {{ ref('shop_items') }} as items
    cross join rankings
    left join {{ ref('item_trend') }} as trend on items.item_id = trend.item_id and trend.is_practice = false
    left join {{ ref('item_variants') }} as variants on items.item_id = variants.item_id
    where items.is_available and coalesce(variants.lead_item_id, items.item_id) = items.item_id

),

listed as (

    select
        items.ranking,
        categories.category_number as list_number,
        true as is_category,
        items.item_id,
        items.title,
        items.has_buyers,
        items.appeal,
        items.ranking = 'random' as is_shuffled

    from items
    inner join {{ ref('shop_item_categories') }} as categories on items.item_id = categories.item_id

    union all

    -- The whole shop's list backs up the categories with best sellers, unless there are no categories.
    select
        ranking,
        0 as list_number,
        false as is_category,
        item_id,
        title,
        has_buyers,
        appeal,
        ranking = 'random' and not exists (select 1 from {{ ref('shop_categories') }}) as is_shuffled

    from items

),

titled as (

    select
        *,
        row_number() over (
            partition by ranking, list_number, title order by {{ rounded_for_sorting('appeal') }} desc, item_id asc
        ) as place_in_title

    from listed

)

select
    ranking,
    list_number,
    is_category,
    row_number() over (
        partition by ranking, list_number
        order by
            -- A mail shows a title once, so a shortlist must not fill up with one.
            place_in_title asc,
            case when is_shuffled then {{ weekly_draw(['item_id']) }} end asc,
            {{ rounded_for_sorting('appeal') }} desc,
            item_id asc
    ) as place,
    item_id,
    has_buyers,
    appeal,
    is_shuffled

from titled

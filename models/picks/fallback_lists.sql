{{ config(meta={'primary_key': ['ranking', 'list_number', 'place']}) }}

{# An item that nobody has bought counts as half of the least that a buyer can count. #}
{% set unsold_buyers, unsold_new_buyers = 0.5, 0.0005 %}

with

rankings as (

    select distinct ranking from {{ ref('variant_settings') }}

),

items as (

    select
        trend.item_id,
        trend.title_number,
        trend.is_popular,
        trend.is_new,
        rankings.ranking,
        case
            when rankings.ranking = 'affinity' then sqrt(greatest(trend.appeal, {{ unsold_new_buyers }}))
            else greatest({{ as_double('trend.buyers') }}, {{ unsold_buyers }})
        end as appeal

    from {{ ref('item_trend') }} as trend
    cross join rankings
    where trend.is_available and not trend.is_practice

),

listed as (

    select
        items.ranking,
        categories.category_number as list_number,
        true as is_category,
        items.item_id,
        items.title_number,
        items.is_popular,
        items.is_new,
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
        title_number,
        is_popular,
        is_new,
        appeal,
        ranking = 'random' and not exists (select 1 from {{ ref('shop_categories') }}) as is_shuffled

    from items

),

titled as (

    select
        *,
        row_number() over (
            partition by ranking, list_number, title_number
            order by {{ rounded_for_sorting('appeal') }} desc, item_id asc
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
    is_popular,
    is_new,
    appeal,
    is_shuffled

from titled

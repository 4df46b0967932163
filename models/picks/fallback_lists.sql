{{ config(meta={'primary_key': ['list_number', 'place']}) }}

{# An item that nobody has bought counts as half of the least that a buyer can count. #}
{% set unsold_buyers, unsold_new_buyers = 0.5, 0.0005 %}

with

items as (

    select
        items.item_id,
        {{ comparable_title('items.title') }} as title,
        trend.item_id is not null as has_buyers,
        {% if setting('ranking') == 'affinity' %}
            sqrt(coalesce(trend.new_buyers, {{ unsold_new_buyers }})) as appeal
        {% else %}
            coalesce({{ as_double('trend.buyers') }}, {{ unsold_buyers }}) as appeal
        {% endif %}

    from {{ ref('shop_items') }} as items
    left join {{ ref('item_trend') }} as trend on items.item_id = trend.item_id and trend.is_practice = false
    left join {{ ref('item_variants') }} as variants on items.item_id = variants.item_id
    where items.is_available and coalesce(variants.lead_item_id, items.item_id) = items.item_id

),

listed as (

    select
        categories.category_number as list_number,
        true as is_category,
        items.item_id,
        items.title,
        items.has_buyers,
        items.appeal,
        {{ setting('ranking') == 'random' }} as is_shuffled

    from items
    inner join {{ ref('shop_item_categories') }} as categories on items.item_id = categories.item_id

    union all

    -- The whole shop's list backs up the categories with best sellers, unless there are no categories.
    select
        0 as list_number,
        false as is_category,
        item_id,
        title,
        has_buyers,
        appeal,
        {{ setting('ranking') == 'random' }} and not exists (select 1 from {{ ref('shop_categories') }}) as is_shuffled

    from items

),

titled as (

    select
        *,
        row_number() over (
            partition by list_number, title order by {{ rounded_for_sorting('appeal') }} desc, item_id asc
        ) as place_in_title

    from listed

)

select
    list_number,
    is_category,
    row_number() over (
        partition by list_number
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

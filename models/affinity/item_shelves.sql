{{ config(meta={'primary_key': ['shelf', 'place']}) }}

with

items as (

    select
        items.item_id,
        {% if setting('ranking') == 'affinity' %}
            sqrt(coalesce(trend.new_buyers, 0.0005e0)) as appeal
        {% else %}
            coalesce({{ as_double('trend.buyers') }}, 0.5e0) as appeal
        {% endif %}

    from {{ ref('shop_items') }} as items
    left join {{ ref('item_trend') }} as trend on items.item_id = trend.item_id
    where items.is_available

),

shelved as (

    select
        categories.category_number as shelf,
        items.item_id,
        items.appeal,
        {{ setting('ranking') == 'random' }} as is_shuffled

    from items
    inner join {{ ref('shop_item_categories') }} as categories on items.item_id = categories.item_id

    union all

    -- Shelf 0 is the whole shop. It backs up the categories with best sellers, unless there are no categories.
    select
        0 as shelf,
        item_id,
        appeal,
        {{ setting('ranking') == 'random' }} and not exists (select 1 from {{ ref('shop_categories') }}) as is_shuffled

    from items

)

select
    shelf,
    row_number() over (
        partition by shelf
        order by case when is_shuffled then {{ weekly_draw(['item_id']) }} end, {{ steady('appeal') }} desc, item_id
    ) as place,
    item_id,
    appeal,
    is_shuffled

from shelved

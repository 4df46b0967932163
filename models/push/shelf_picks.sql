{{ config(meta={'primary_key': ['customer_id', 'item_id'], 'batched_by': 'shelf_visits.customer_id'}) }}

with

walks as (

    select
        visits.customer_id,
        visits.shelf,
        visits.wanted,
        visits.favorite_category_number,
        steps.number as step,
        mod(visits.starts_after + steps.number - 1, visits.shelf_length) + 1 as place

    from {{ ref('shelf_visits') }} as visits
    cross join {{ numbers_up_to('visits.depth', 'steps') }}

),

eligible as (

    select
        walks.customer_id,
        walks.wanted,
        walks.shelf > 0 as is_favorite,
        shelves.item_id,
        shelves.appeal,
        row_number() over (partition by walks.customer_id, walks.shelf order by walks.step) as find_number

    from walks
    inner join {{ ref('item_shelves') }} as shelves on walks.shelf = shelves.shelf and walks.place = shelves.place
    left join {{ ref('shop_item_categories') }} as in_favorite
        on shelves.item_id = in_favorite.item_id and walks.favorite_category_number = in_favorite.category_number
    left join {{ ref('personal_picks') }} as personal
        on walks.customer_id = personal.customer_id and shelves.item_id = personal.item_id
    where
        (walks.shelf > 0 or in_favorite.item_id is null)
        and personal.item_id is null
        and {{ is_new_to_customer('walks.customer_id', 'shelves.item_id') }}

)

select
    customer_id,
    item_id,
    -- Scaled to stay behind every personal pick.
    {{ '1e0' if setting('ranking') == 'random' else 'appeal * 1e-9' }} as score,
    is_favorite

from eligible
where find_number <= wanted

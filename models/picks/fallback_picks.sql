{{ config(meta={'primary_key': ['customer_id', 'item_id'], 'batched_by': 'shortlist_gaps.customer_id'}) }}

with

walks as (

    select
        gaps.customer_id,
        gaps.ranking,
        gaps.list_number,
        gaps.items_wanted,
        gaps.favorite_category_number,
        gaps.may_name_favorite,
        steps.number as step,
        mod(gaps.starts_after + steps.number - 1, gaps.list_length) + 1 as place

    from {{ ref('shortlist_gaps') }} as gaps
    cross join {{ numbers_up_to('gaps.places_to_read', 'steps') }}

),

eligible as (

    select
        walks.customer_id,
        walks.items_wanted,
        lists.is_category as is_favorite,
        lists.item_id,
        case when lists.ranking = 'random' then 1 else lists.appeal end as score,
        lists.is_popular and not lists.is_shuffled as is_popular,
        lists.is_new,
        walks.may_name_favorite,
        row_number() over (partition by walks.customer_id, walks.list_number order by walks.step) as find_number

    from walks
    inner join {{ ref('fallback_lists') }} as lists
        on walks.ranking = lists.ranking and walks.list_number = lists.list_number and walks.place = lists.place
    left join {{ ref('shop_item_categories') }} as in_favorite
        on lists.item_id = in_favorite.item_id and walks.favorite_category_number = in_favorite.category_number
    left join {{ ref('personal_picks') }} as personal
        on walks.customer_id = personal.customer_id and lists.item_id = personal.item_id
    where
        (lists.is_category or in_favorite.item_id is null)
        and personal.item_id is null
        and {{ is_new_to_customer('walks.customer_id', 'lists.item_id') }}

)

select
    customer_id,
    item_id,
    score,
    is_favorite,
    case
        when is_favorite and may_name_favorite then 'favorite'
        when is_new then 'new'
        when not is_popular then 'other'
        when may_name_favorite then 'elsewhere'
        else 'popular'
    end as reason_kind

from eligible
where find_number <= items_wanted

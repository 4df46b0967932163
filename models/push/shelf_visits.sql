{{ config(meta={'primary_key': ['customer_id', 'shelf']}) }}

with

shelves as (

    select
        shelf,
        is_shuffled,
        count(*) as item_count

    from {{ ref('item_shelves') }}
    group by shelf, is_shuffled

),

own_shelves as (

    select
        customer_id,
        favorite_category_number as shelf

    from {{ ref('push_audience') }}

    union all

    select
        customer_id,
        0 as shelf

    from {{ ref('push_audience') }}

),

found as (

    select
        customer_id,
        count(case when is_favorite then 1 end) as in_favorite,
        count(case when not is_favorite then 1 end) as elsewhere

    from {{ ref('personal_picks') }}
    group by customer_id

),

{% for name, model in [('bought', 'customer_items'), ('mailed', 'mailed_picks')] %}
    {{ name }} as (

        select
            audience.customer_id,
            count(*) as anywhere,
            count(in_favorite.item_id) as in_favorite

        from {{ ref('push_audience') }} as audience
        inner join {{ ref(model) }} as had on audience.customer_id = had.customer_id
        left join {{ ref('shop_item_categories') }} as in_favorite
            on had.item_id = in_favorite.item_id and audience.favorite_category_number = in_favorite.category_number
        where {{ "had.environment = 'prod' and had.is_recent" if name == 'mailed' else 'true' }}
        group by audience.customer_id

    ),
{% endfor %}

visits as (

    select
        audience.customer_id,
        shelves.shelf,
        shelves.item_count as shelf_length,
        audience.favorite_category_number,
        {{ shortlist_length() }}
        - coalesce(case when shelves.shelf = 0 then found.elsewhere else found.in_favorite end, 0) as wanted,
        -- Far enough along the shelf to get past all that the customer has had, and no further.
        least(
            shelves.item_count,
            {{ shortlist_length() }}
            + coalesce(case when shelves.shelf = 0 then mailed.anywhere else mailed.in_favorite end, 0)
            + coalesce(case when shelves.shelf = 0 then bought.anywhere else bought.in_favorite end, 0)
        ) as depth,
        case
            when shelves.is_shuffled then mod({{ weekly_draw(['audience.customer_id']) }}, shelves.item_count)
            else 0
        end as starts_after

    from {{ ref('push_audience') }} as audience
    inner join own_shelves on audience.customer_id = own_shelves.customer_id
    inner join shelves on own_shelves.shelf = shelves.shelf
    left join found on audience.customer_id = found.customer_id
    left join bought on audience.customer_id = bought.customer_id
    left join mailed on audience.customer_id = mailed.customer_id

)

select * from visits
where wanted > 0

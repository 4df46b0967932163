{{ config(meta={'primary_key': ['customer_id', 'list_number']}) }}

with

lists as (

    select
        ranking,
        list_number,
        is_category,
        is_shuffled,
        count(*) as item_count

    from {{ ref('fallback_lists') }}
    group by ranking, list_number, is_category, is_shuffled

),

own_lists as (

    select
        customer_id,
        favorite_category_number as list_number

    from {{ ref('mail_audience') }}

    union all

    select
        audience.customer_id,
        whole_shop.list_number

    from {{ ref('mail_audience') }} as audience
    inner join lists as whole_shop on audience.ranking = whole_shop.ranking and not whole_shop.is_category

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

        from {{ ref('mail_audience') }} as audience
        inner join {{ ref(model) }} as had on audience.customer_id = had.customer_id
        left join {{ ref('shop_item_categories') }} as in_favorite
            on had.item_id = in_favorite.item_id and audience.favorite_category_number = in_favorite.category_number
        where {{ "had.environment = 'prod' and had.is_recent" if name == 'mailed' else 'true' }}
        group by audience.customer_id

    ),
{% endfor %}

gaps as (

    select
        audience.customer_id,
        lists.ranking,
        lists.list_number,
        lists.item_count as list_length,
        audience.favorite_category_number,
        {{ shortlist_length() }}
        - coalesce(case when lists.is_category then found.in_favorite else found.elsewhere end, 0) as items_wanted,
        -- Far enough down the list to get past all that the customer has had, and no further.
        least(
            lists.item_count,
            {{ shortlist_length() }}
            + coalesce(case when lists.is_category then mailed.in_favorite else mailed.anywhere end, 0)
            + coalesce(case when lists.is_category then bought.in_favorite else bought.anywhere end, 0)
        ) as places_to_read,
        case
            when lists.is_shuffled then mod({{ weekly_draw(['audience.customer_id']) }}, lists.item_count)
            else 0
        end as starts_after

    from {{ ref('mail_audience') }} as audience
    inner join own_lists on audience.customer_id = own_lists.customer_id
    inner join lists on audience.ranking = lists.ranking and own_lists.list_number = lists.list_number
    left join found on audience.customer_id = found.customer_id
    left join bought on audience.customer_id = bought.customer_id
    left join mailed on audience.customer_id = mailed.customer_id

)

select * from gaps
where items_wanted > 0

{{ config(meta={'primary_key': ['customer_id', 'list_number'], 'batched_by': 'mail_audience.customer_id'}) }}

{% set had = [(ref('customer_items'), 'true')] %}
{% for picks in tables_of_mailed_picks() %}
    {% do had.append((picks, "had.environment = 'prod' and had.is_recent")) %}
{% endfor %}
{# Looking up the lead of each item ever mailed takes long, so a shop without variants goes without. #}
{% set has_variants = has_rows(ref('item_variants')) %}
{% set lead_id = 'coalesce(variants.lead_item_id, had.item_id)' if has_variants else 'had.item_id' %}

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

    {% for list_number in ['favorite_category_number', '0'] %}
        select
            customer_id,
            ranking,
            favorite_category_number,
            may_name_favorite,
            {{ list_number }} as list_number

        from {{ ref('mail_audience') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

gaps as (

    select
        own_lists.*,
        lists.is_category,
        lists.is_shuffled,
        lists.item_count as list_length,
        {{ shortlist_length() }} - (
            select count(*) from {{ ref('personal_picks') }} as found
            where found.customer_id = own_lists.customer_id and found.is_favorite = lists.is_category
        ) as items_wanted

    from own_lists
    {{ then_join() }} lists on own_lists.ranking = lists.ranking and own_lists.list_number = lists.list_number

)

select
    gaps.customer_id,
    gaps.ranking,
    gaps.list_number,
    gaps.list_length,
    gaps.favorite_category_number,
    gaps.may_name_favorite,
    gaps.items_wanted,
    -- Far enough down the list to get past all that the customer has had, and no further.
    least(
        gaps.list_length,
        {{ shortlist_length() }}
        {% for items, condition in had %}
            + case
                when gaps.is_category
                    then (
                        select count(*) from {{ items }} as had
                        {% if has_variants %}
                            left join {{ ref('item_variants') }} as variants on had.item_id = variants.item_id
                        {% endif %}
                        {{ then_join() }} {{ ref('shop_item_categories') }} as listed on {{ lead_id }} = listed.item_id
                        where
                            had.customer_id = gaps.customer_id
                            and {{ checked_last('listed.category_number = gaps.list_number') }}
                            and {{ condition }}
                    )
                else (
                    select count(*) from {{ items }} as had
                    where had.customer_id = gaps.customer_id and {{ condition }}
                )
            end
        {% endfor %}
    ) as places_to_read,
    case when gaps.is_shuffled then mod({{ weekly_draw(['gaps.customer_id']) }}, gaps.list_length) else 0 end
        as starts_after

from gaps
where gaps.items_wanted > 0

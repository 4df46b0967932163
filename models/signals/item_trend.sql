{{ config(meta={'primary_key': ['item_number'], 'indexed_by': [['item_id', 'is_practice']]}) }}

{# An item is new on the day that it is added, and half as new after these days. It says so for twice as long. #}
{% set new_half_life_days = 14 %}
{# Until it can have buyers, a new item is proposed as if it sold so many times as well as the average one. #}
{% set head_start = 2 %}
{# An item's latest buyers say what its neighbors are: one for so many items sold, or enough to have so many items. #}
{% set items_per_buyer_asked, items_of_those_asked = 100, 1500 %}
{% set least_asked, most_asked = 30, 300 %}

with

described as (

    select
        counts.*,
        coalesce(items.is_available, false) as is_available,
        coalesce(trim(items.title) <> '' and not items.is_private and set_aside.item_id is null, false) as may_be_named,
        {{ comparable_title('items.title') }} as title,
        lower(items.brand) as brand,
        -- A shop that has moved may have added an item long after its first sale.
        case
            when items.added_at is null then 0
            else power(
                0.5e0,
                greatest({{ days_between('items.added_at', 'counts.as_of') }}, counts.days_sold)
                / {{ as_double(new_half_life_days) }}
            )
        end as newness

    from {{ ref('item_buyers') }} as counts
    left join {{ ref('shop_items') }} as items on counts.item_id = items.item_id
    left join {{ ref('items_set_aside') }} as set_aside on counts.item_id = set_aside.item_id
    -- What has sold out still says what someone likes. A fee does not.
    where coalesce(set_aside.is_merchandise, true)

),

compared as (

    select
        *,
        count(title) over (partition by is_practice) as shops_items,
        count(*) over (partition by is_practice, brand) as brands_items,
        count(nullif(buyers, 0)) over (partition by is_practice) as sold_items,
        sum(buyers) over (partition by is_practice) as all_buyers,
        sum(new_buyers) over (partition by is_practice) as all_new_buyers,
        (select count(*) from {{ ref('customer_rfm') }}) as customers,
        sum(case when is_practice then 0 else buyers end) over () as todays_buyers

    from described

)

select
    is_practice,
    item_id,
    buyers,
    new_buyers,
    long_new_buyers,
    newness,
    new_buyers + {{ head_start }} * newness * coalesce({{ ratio('all_new_buyers', 'sold_items') }}, 1) as appeal,
    {{ ratio('buyers * sold_items', 'all_buyers') }} as popularity,
    {{ ratio('buyers', 'customers') }} as share_of_customers,
    -- The latest know best, but two items rarely meet in a large catalog, or where each customer buys few.
    least(buyers, {{ most_asked }}, greatest(
        {{ least_asked }},
        floor({{ ratio('sold_items', items_per_buyer_asked) }}),
        coalesce(floor({{ ratio(items_of_those_asked ~ ' * customers', 'todays_buyers') }}), 0)
    )) as buyers_asked,
    -- Two buyers are news in a small shop, and nothing in a large one. Nor may it be far below the average.
    new_buyers >= greatest(2, sqrt(all_new_buyers) / 10)
    and 2 * new_buyers * sold_items >= all_new_buyers as is_selling,
    buyers >= greatest(2, sqrt(all_buyers) / 10) and 2 * buyers * sold_items >= all_buyers as is_popular,
    newness >= 0.25 as is_new,
    is_available,
    may_be_named,
    -- Numbers stand for the id, title and brand in the widest joins, where text is several times slower on MySQL.
    row_number() over (order by is_practice, item_id) as item_number,
    dense_rank() over (order by coalesce(title, '')) as title_number,
    -- The brand of most of the catalog is the shop's own name, and tells nothing.
    case
        when brand is not null and 2 * brands_items <= shops_items
            then dense_rank() over (order by is_practice, coalesce(brand, ''))
    end as brand_number

from compared

{{ config(meta={
    'primary_key': ['customer_id', 'is_practice', 'category_number'],
    'batched_by': 'customer_rfm.customer_id',
}) }}

-- depends_on: {{ ref('customer_rfm') }}

with

counts as (

    select {{ many_groups() }}
        timeline.customer_id,
        timeline.is_practice,
        categories.category_number,
        count(*) as item_count

    from {{ ref('customer_timeline') }} as timeline
    inner join {{ ref('shop_item_categories') }} as categories on timeline.item_id = categories.item_id
    group by timeline.customer_id, timeline.is_practice, categories.category_number

)

-- Their items in the category, over those of an average customer who buys as much. The 1 keeps a stray item in bounds.
select
    counts.customer_id,
    counts.is_practice,
    counts.category_number,
    counts.item_count
    / (1 + shop.share * sum(counts.item_count) over (partition by counts.customer_id, counts.is_practice)) as liking

from counts
{{ then_join() }} {{ ref('category_shares') }} as shop
    on counts.category_number = shop.category_number and counts.is_practice = shop.is_practice

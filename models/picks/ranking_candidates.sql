{{ config(meta={
    'primary_key': ['customer_id', 'is_practice', 'item_number'],
    'batched_by': 'ranked_customers.customer_id',
    'batch_share': 0.2,
}) }}

with

proposals as (

    select * from {{ ref('item_votes') }}

    {% for list_number in ['0', 'customers.favorite_category_number'] %}
        union all

        select
            customers.customer_id,
            customers.is_practice,
            trending.item_number,
            null as votes,
            null as latest_votes,
            null as likeness,
            null as brand_votes,
            null as voter_steps_back,
            null as lookalike_steps_back

        from {{ ref('ranked_customers') }} as customers
        inner join {{ ref('trending_items') }} as trending
            on customers.is_practice = trending.is_practice and {{ list_number }} = trending.list_number
    {% endfor %}

)

select
    proposals.customer_id,
    proposals.is_practice,
    proposals.item_number,
    coalesce(max(proposals.votes), 0) as votes,
    coalesce(max(proposals.latest_votes), 0) as latest_votes,
    coalesce(max(proposals.likeness), 0) as likeness,
    coalesce(max(proposals.brand_votes), 0) as brand_votes,
    max(proposals.voter_steps_back) as voter_steps_back,
    max(proposals.lookalike_steps_back) as lookalike_steps_back,
    avg(coalesce(tastes.liking, 0)) as category_liking,
    count(case when categories.category_number = customers.favorite_category_number then 1 end) > 0 as is_favorite

from proposals
{{ then_join() }} {{ ref('ranked_customers') }} as customers
    on proposals.customer_id = customers.customer_id and proposals.is_practice = customers.is_practice
{{ then_join() }} {{ ref('item_trend') }} as items on proposals.item_number = items.item_number
left join {{ ref('shop_item_categories') }} as categories on items.item_id = categories.item_id
left join {{ ref('category_tastes') }} as tastes
    on
        proposals.customer_id = tastes.customer_id
        and proposals.is_practice = tastes.is_practice
        and categories.category_number = tastes.category_number
group by proposals.customer_id, proposals.is_practice, proposals.item_number

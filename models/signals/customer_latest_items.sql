{{ config(meta={'primary_key': ['customer_id', 'recency_rank'], 'batched_by': 'customer_timeline.customer_id'}) }}

{# How many of a customer's latest items speak for their taste. #}
{% set items_per_customer = 6 %}

with

latest_items as (

    -- Where the cut falls inside a basket, the items that are selling now speak for it.
    select
        timeline.customer_id,
        timeline.item_id,
        row_number() over (
            partition by timeline.customer_id
            order by
                timeline.last_bought_at desc,
                {{ rounded_for_sorting('trend.recent_buyers') }} desc,
                timeline.item_id asc
        ) as recency_rank

    from {{ ref('customer_timeline') }} as timeline
    inner join {{ ref('item_trend') }} as trend on timeline.item_id = trend.item_id
    left join {{ ref('customer_timeline') }} as cut
        on timeline.customer_id = cut.customer_id and cut.steps_back = {{ items_per_customer }}
    where cut.last_bought_at is null or timeline.last_bought_at >= cut.last_bought_at

)

select
    customer_id,
    recency_rank,
    item_id,
    -- The latest item counts most.
    1 / sqrt(recency_rank) as vote_weight

from latest_items
where recency_rank <= {{ items_per_customer }}

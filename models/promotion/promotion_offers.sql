{{ config(enabled=uses('promotions'), meta={'primary_key': ['environment', 'customer_id', 'item_id']}) }}

{# Each customer is offered so many of a task's items by liking, and as many again in turn. #}
{% set items_per_task = 10 %}
{# For an item without co-purchases, the favorite category is all there is to go by. #}
{% set least_affinity, least_affinity_in_favorite = 0.000001, 0.001 %}
{% set lead_item_id = 'coalesce(variants.lead_item_id, pairs.item_id)' %}

with

liked as (

    select
        audience.environment,
        audience.customer_id,
        items.item_id,
        row_number() over (
            partition by audience.task_id, audience.customer_id
            order by {{ rounded_for_sorting('affinities.affinity') }} desc, items.item_id asc
        ) as place

    from {{ ref('promotion_affinities') }} as affinities
    inner join {{ ref('promoted_items') }} as items on affinities.item_id = items.item_id
    inner join {{ ref('promotion_audience') }} as audience
        on items.task_id = audience.task_id and affinities.customer_id = audience.customer_id

),

dealt as (

    -- The items are also dealt round the audience, so that one which nobody has bought yet finds its readers.
    select
        audience.task_id,
        audience.environment,
        audience.customer_id,
        mod(audience.deal_order * {{ items_per_task }} + turns.number, first_item.item_count) + 1 as item_number

    from {{ ref('promotion_audience') }} as audience
    inner join {{ ref('promoted_items') }} as first_item
        on audience.task_id = first_item.task_id and first_item.item_number = 1
    cross join {{ numbers_up_to(items_per_task, 'turns') }}

),

pairs as (

    select
        environment,
        customer_id,
        item_id

    from liked
    where place <= {{ items_per_task }}

    union

    select
        dealt.environment,
        dealt.customer_id,
        items.item_id

    from dealt
    inner join {{ ref('promoted_items') }} as items
        on dealt.task_id = items.task_id and dealt.item_number = items.item_number

)

select
    pairs.environment,
    pairs.customer_id,
    pairs.item_id,
    in_favorite.item_id is not null as is_favorite,
    coalesce(affinities.affinity, 0) + case
        when in_favorite.item_id is null then {{ as_double(least_affinity) }}
        else {{ as_double(least_affinity_in_favorite) }}
    end as affinity,
    {{ weekly_draw(['pairs.customer_id', 'pairs.item_id']) }} as tie_break_draw

from pairs
inner join {{ ref('mail_audience') }} as audience on pairs.customer_id = audience.customer_id
left join {{ ref('promotion_affinities') }} as affinities
    on pairs.customer_id = affinities.customer_id and pairs.item_id = affinities.item_id
left join {{ ref('shop_item_categories') }} as in_favorite
    on pairs.item_id = in_favorite.item_id and audience.favorite_category_number = in_favorite.category_number
left join {{ ref('item_variants') }} as variants on pairs.item_id = variants.item_id
where
    ({{ is_new_to_customer('pairs.customer_id', lead_item_id, 'pairs.environment') }})
    {% if uses('returning') %}
        or exists (
            select 1 from {{ ref('returning_picks') }} as back
            where
                pairs.environment = 'prod'
                and back.customer_id = pairs.customer_id
                and back.item_id = {{ lead_item_id }}
                and back.reason_kind = 'returning'
                and back.returns_on <= {{ today() }}
        )
    {% endif %}

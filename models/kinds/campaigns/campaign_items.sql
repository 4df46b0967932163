{{ config(enabled=uses('campaigns'), materialized='table', meta={
    'primary_key': ['kind', 'item_id'],
    'indexed_by': [['lead_item_id', 'kind'], ['kind', 'popularity_rank']],
}) }}

with

chosen as (

    {% for campaign in campaigns() %}
        {{ 'union all' if not loop.first }}
        select
            {{ text_or_null(campaign.name, 32) }} as kind,
            meant.item_id

        from {{ items_where(campaign['items'] or 'false') }} as meant
    {% endfor %}

),

by_product as (

    -- Of the variants that are meant, the one that stands for the product comes first.
    select
        chosen.kind,
        chosen.item_id,
        items.is_available,
        coalesce(variants.lead_item_id, chosen.item_id) as lead_item_id,
        row_number() over (
            partition by chosen.kind, items.product_key
            order by items.is_available desc, chosen.item_id = variants.lead_item_id desc, chosen.item_id asc
        ) as nth_variant

    from chosen
    inner join {{ ref('shop_items') }} as items on chosen.item_id = items.item_id
    left join {{ ref('item_variants') }} as variants on chosen.item_id = variants.item_id

)

select
    by_product.kind,
    by_product.item_id,
    by_product.lead_item_id,
    by_product.is_available,
    row_number() over (
        partition by by_product.kind
        order by
            by_product.is_available desc,
            {{ rounded_score('coalesce(trend.new_buyers, 0)') }} desc,
            by_product.item_id asc
    ) as popularity_rank

from by_product
left join {{ ref('item_trend') }} as trend on by_product.lead_item_id = trend.item_id and not trend.is_practice
where by_product.nth_variant = 1

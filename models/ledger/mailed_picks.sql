{{ config(meta={'primary_key': ['environment', 'customer_id', 'item_id', 'delivery_id', 'position']}) }}

select
    deliveries.environment,
    deliveries.customer_id,
    coalesce(variants.lead_item_id, picks.item_id) as item_id,
    deliveries.delivery_id,
    picks.position,
    deliveries.sent_at,
    case when picks.reason_kind = 'reorder' then deliveries.push_day end as reorder_mailed_on,
    deliveries.push_day > {{ today(-setting('repeat_after_days')) }} as is_recent

from {{ ref('customer_deliveries') }} as deliveries
inner join {{ ref('delivery_picks') }} as picks on deliveries.delivery_id = picks.delivery_id
left join {{ ref('item_variants') }} as variants on picks.item_id = variants.item_id
where deliveries.may_have_arrived and deliveries.customer_id is not null and picks.item_id is not null
-- MySQL fills a large table much faster in the order of its key.
order by deliveries.environment, deliveries.customer_id

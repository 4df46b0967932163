{{ config(enabled=uses('promotions'), meta={'primary_key': ['environment', 'customer_id', 'item_id', 'quota_id']}) }}

select
    offers.environment,
    offers.customer_id,
    offers.item_id,
    items.quota_id,
    {{ rounded_for_sorting('offers.affinity') }} as liking,
    offers.tie_break_draw

from {{ ref('promotion_offers') }} as offers
inner join {{ ref('traffic_task_items') }} as items on offers.item_id = items.item_id
inner join {{ ref('promotion_needs') }} as needs on items.quota_id = needs.quota_id
inner join {{ ref('promotion_audience') }} as audience
    on
        items.task_id = audience.task_id
        and offers.customer_id = audience.customer_id
        and offers.environment = audience.environment
where audience.is_due

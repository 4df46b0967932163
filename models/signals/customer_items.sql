{{ config(meta={'primary_key': ['customer_id', 'item_id']}) }}

select {{ many_groups() }}
    customer_id,
    lead_item_id as item_id,
    min(case when is_purchase then {{ past_time('purchased_at') }} end) as first_bought_at,
    max(case when is_purchase then {{ past_time('purchased_at') }} end) as last_bought_at,
    max(case when is_purchase then purchase_id end) as last_purchase_id,
    count(case when is_purchase then 1 end) = 0 as was_returned

from {{ ref('customer_consumption') }} as purchases
where customer_id is not null and lead_item_id is not null and ({{ is_sale('purchases') }} or quantity < 0)
group by customer_id, lead_item_id

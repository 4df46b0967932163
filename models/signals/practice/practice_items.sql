{{ config(meta={'primary_key': ['customer_id', 'item_id']}) }}

-- A sale counts even if it was returned, as the return may lie in the hidden stretch.
select
    purchases.customer_id,
    purchases.lead_item_id as item_id,
    min(purchases.purchased_at) as first_bought_at,
    max(purchases.purchased_at) as last_bought_at,
    max(purchases.purchase_id) as last_purchase_id,
    count(*) as purchase_count

from {{ ref('customer_consumption') }} as purchases
inner join {{ ref('practice_customers') }} as chosen on purchases.customer_id = chosen.customer_id
cross join {{ ref('practice_cutoff') }} as cutoff
where {{ is_sale('purchases') }} and purchases.lead_item_id is not null and purchases.purchased_at < cutoff.hidden_from
group by purchases.customer_id, purchases.lead_item_id

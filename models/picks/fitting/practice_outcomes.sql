{{ config(meta={'primary_key': ['customer_id', 'item_id']}) }}

select
    signals.*,
    case when later.first_bought_at is null then 0 else 1 end as was_bought

from {{ ref('practice_customers') }} as chosen
{{ then_join() }} {{ ref('candidate_signals') }} as signals on chosen.customer_id = signals.customer_id
left join {{ ref('practice_items') }} as had
    on signals.customer_id = had.customer_id and signals.item_id = had.item_id
left join {{ ref('customer_items') }} as later
    on signals.customer_id = later.customer_id and signals.item_id = later.item_id
where signals.is_practice and had.item_id is null

{{ config(meta={'primary_key': ['customer_id']}) }}

with

last_clicks as (

    select
        customer_id,
        max(clicked_at) as clicked_at

    from {{ ref('mail_clicks') }}
    group by customer_id

)

select
    deliveries.customer_id,
    count(*) as unanswered_mails

from {{ ref('turns_by_customer') }} as deliveries
left join last_clicks on deliveries.customer_id = last_clicks.customer_id
left join {{ ref('customer_rfm') }} as orders on deliveries.customer_id = orders.customer_id
where
    {{ setting('slow_after_mails') is not none }}
    and deliveries.environment = 'prod'
    and deliveries.may_have_arrived
    and coalesce(deliveries.sent_at > last_clicks.clicked_at, true)
    and coalesce(deliveries.sent_at > orders.last_ordered_at, true)
group by deliveries.customer_id
having count(*) >= {{ setting('slow_after_mails') or 0 }}

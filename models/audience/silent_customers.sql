{{ config(enabled=uses('slowing'), meta={'primary_key': ['customer_id']}) }}

with

last_clicks as (

    select
        coalesce(people.person_id, clicks.customer_id) as customer_id,
        max(clicks.clicked_at) as clicked_at

    from {{ ref('mail_clicks') }} as clicks
    left join {{ ref('customer_people') }} as people on clicks.customer_id = people.linked_id and people.is_sure
    group by coalesce(people.person_id, clicks.customer_id)

),

mails as (

    select
        coalesce(people.person_id, turns.customer_id) as customer_id,
        turns.sent_at

    from {{ ref('turns_by_customer') }} as turns
    left join {{ ref('customer_people') }} as people on turns.customer_id = people.linked_id and people.is_sure
    where turns.environment = 'prod' and turns.may_have_arrived and turns.is_tracked

)

select
    mails.customer_id,
    count(*) as unanswered_mails

from mails
-- Without tracking, nobody could tell that they have begun to click.
inner join {{ ref('shop_customers') }} as customers
    on mails.customer_id = customers.customer_id and customers.is_tracked
left join last_clicks on mails.customer_id = last_clicks.customer_id
left join {{ ref('customer_rfm') }} as orders on mails.customer_id = orders.customer_id
where
    coalesce(mails.sent_at > last_clicks.clicked_at, true)
    and coalesce(mails.sent_at > orders.last_ordered_at, true)
group by mails.customer_id
having count(*) >= {{ setting('slow_after_mails') }}

{{ config(materialized='view') }}

select
    people.person_id as customer_id,
    turns.delivery_id,
    turns.environment,
    turns.kind,
    turns.push_day,
    turns.status,
    turns.may_have_arrived,
    turns.is_timely,
    turns.sent_at

from {{ ref('customer_people') }} as people
{{ then_join() }} {{ ref('turns_by_customer') }} as turns on people.linked_id = turns.customer_id
where people.linked_id <> people.person_id and turns.sent_at < people.counts_until

{{ config(materialized='view') }}

select
    picks.environment,
    people.person_id as customer_id,
    picks.item_id,
    picks.delivery_id,
    picks.position,
    picks.push_day,
    picks.is_reorder,
    picks.is_recent

from {{ ref('customer_people') }} as people
inner join {{ ref('mailed_picks') }} as picks on people.linked_id = picks.customer_id
where people.linked_id <> people.person_id and picks.push_day <= cast(people.counts_until as date)

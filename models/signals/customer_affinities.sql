{{ config(materialized='view') }}

select
    customer_id,
    item_id,
    sum(vote) as score

from {{ ref('affinity_votes') }}
group by customer_id, item_id

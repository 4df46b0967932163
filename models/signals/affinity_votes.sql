{{ config(materialized='view') }}

-- Each of a customer's latest items votes for its neighbors.
select
    latest.customer_id,
    neighbors.neighbor_id as item_id,
    latest.item_id as voting_item_id,
    latest.recency_rank,
    latest.vote_weight * neighbors.affinity as vote

from {{ ref('customer_latest_items') }} as latest
inner join {{ ref('item_neighbors') }} as neighbors on latest.item_id = neighbors.item_id

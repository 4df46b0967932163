{{ config(materialized='view') }}

-- Each of a customer's latest items votes for its neighbors.
select
    tastes.customer_id,
    neighbors.neighbor_id as item_id,
    sum(tastes.say * neighbors.affinity) as score,
    -- The strongest vote, with the voter's number riding in the last two digits.
    mod(min(
        {{ as_integer('floor((100 - ln(tastes.say * neighbors.affinity)) * 1000000)') }} * 100
        + {{ as_integer('tastes.taste_number') }}
    ), 100) as strongest_taste_number

from {{ ref('customer_tastes') }} as tastes
inner join {{ ref('item_neighbors') }} as neighbors on tastes.item_id = neighbors.item_id
group by tastes.customer_id, neighbors.neighbor_id

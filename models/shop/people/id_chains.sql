{{ config(materialized='iterated', meta={
    'starts_from': 'id_successions',
    'max_rounds': 20,
    'primary_key': ['earlier_id', 'later_id'],
}) }}

-- Joins two steps into one. It is repeated, with its result in place of id_successions, until each chain is followed.
select distinct
    one.earlier_id,
    coalesce(onward.later_id, one.later_id) as later_id

from {{ ref('id_successions') }} as one
left join {{ ref('id_successions') }} as onward on one.later_id = onward.earlier_id

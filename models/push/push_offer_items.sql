{{ config(enabled=uses('kinds'), materialized='view') }}

select
    customer_id,
    reason_kind as kind,
    item_id,
    variant_id,
    weight,
    is_favorite,
    reason_kind,
    reason

from {{ ref('unranked_picks') }}
where tier = 0

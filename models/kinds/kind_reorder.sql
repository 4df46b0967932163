{{ config(enabled='reorder' in kinds_in_use()) }}

select
    due.customer_id,
    due.item_id,
    due.score

from {{ ref('due_again') }} as due
-- Once in each cycle, which a purchase begins.
where not {{ was_mailed(
    'due.customer_id', 'due.lead_item_id',
    "mailed.environment = 'prod' and mailed.is_reorder and mailed.push_day > due.last_bought_on"
) }}

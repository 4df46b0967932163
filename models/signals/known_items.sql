{{ config(materialized='view') }}

-- From here on, the same SQL works out today's signals and those of the practice, and keeps them apart.
select
    false as is_practice,
    customer_id,
    item_id,
    first_bought_at,
    last_bought_at,
    last_purchase_id

from {{ ref('customer_items') }}
where last_bought_at is not null

union all

select
    true as is_practice,
    customer_id,
    item_id,
    first_bought_at,
    last_bought_at,
    last_purchase_id

from {{ ref('practice_items') }}

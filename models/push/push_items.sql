{{ config(materialized='view') }}

-- A view, so that the sender reads stock, title, price and links as they are at the push.
select
    'prod' as environment,
    item_id,
    title,
    description,
    price,
    url,
    image_url

from {{ ref('input_items') }}
where is_available

union all

select
    'prepub' as environment,
    item_id,
    title,
    description,
    price,
    url,
    image_url

from {{ ref('input_items_prepub') }}
where is_available and item_id in (select promoted.item_id from {{ ref('push_promotions') }} as promoted)

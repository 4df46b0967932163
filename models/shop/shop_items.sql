{{ config(meta={'primary_key': ['item_id']}) }}

select
    item_id,
    title,
    coalesce(is_available and trim(title) <> '', false) as is_available

from {{ ref('input_items') }}

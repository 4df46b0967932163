{{ config(meta={'primary_key': ['item_id']}) }}

select
    item_id,
    title,
    coalesce(is_available, false) as is_available

from {{ ref('input_items') }}

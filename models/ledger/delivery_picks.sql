{{ config(materialized='view', tags='traffic') }}

select
    delivery_id,
    position,
    {{ id_from_text('item_id', 'item_id') }} as item_id,
    reason_kind,
    has_link,
    reading + {{ way_of_reading(has_text_id(ref('input_items'), 'item_id')) }} as reading

from {{ ref('stg_ledger__picks') }}

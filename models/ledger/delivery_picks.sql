{{ config(materialized='view', tags='traffic') }}

select
    delivery_id,
    position,
    {{ id_from_text('item_id', 'item_id') }} as item_id,
    reason_kind,
    has_link

from {{ ref('stg_ledger__picks') }}

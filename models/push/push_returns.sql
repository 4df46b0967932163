{{ config(enabled=uses('returns'), materialized='view') }}

select distinct
    address_hash,
    ledger_id as customer_id,
    latest_at_utc as left_at

from {{ ref('suppression_causes') }}
where has_returned

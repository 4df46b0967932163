{{ config(enabled=uses('traffic'), tags='traffic') }}

-- Quotas count mail up to this delivery. A push counts the later ones itself, so none is missed or counted twice.
select coalesce(max(delivery_id), 0) as counted_through

from {{ ref('stg_ledger__deliveries') }}

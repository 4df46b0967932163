{{ config(tags='traffic') }}

-- The models count mail up to this delivery. A push counts the later ones itself, so none is missed.
select coalesce(max(delivery_id), 0) as counted_through

from {{ ref('stg_ledger__deliveries') }}

-- Mail is counted up to this delivery. The sender counts the later ones itself, so none is missed or counted twice.
select coalesce(max(delivery_id), 0) as counted_through

from {{ ref('stg_ledger__deliveries') }}

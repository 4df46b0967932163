-- A guest gets a new row with each order. An account's id comes first, as it stays when the address changes.
select
    id_customer,
    first_value(id_customer) over (
        partition by {{ guest_id('email') }} order by deleted, is_guest, id_customer
    ) as customer_id,
    active = 1 and deleted = 0 as is_enabled

from {{ prefixed_table('prestashop', 'customer') }}

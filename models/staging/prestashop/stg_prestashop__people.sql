{# An address under which so many names have ordered is a till's. #}
{% set crowd = 5 %}

with

customers as (

    select
        id_customer,
        firstname,
        lastname,
        is_guest,
        active,
        deleted,
        {{ guest_id('email') }} as guest_id

    from {{ prefixed_table('prestashop', 'customer') }}

),

own_addresses as (

    select guest_id

    from customers
    group by guest_id
    having count(distinct lower(concat_ws(' ', firstname, lastname))) < {{ crowd }}

)

-- A guest gets a new row with each order. An account's id comes first, as it stays when the address changes.
select
    customers.id_customer,
    first_value(customers.id_customer) over (
        partition by own_addresses.guest_id, case when own_addresses.guest_id is null then customers.id_customer end
        order by customers.deleted, customers.is_guest, customers.id_customer
    ) as customer_id,
    customers.is_guest,
    customers.active = 1 and customers.deleted = 0 as is_enabled

from customers
left join own_addresses on customers.guest_id = own_addresses.guest_id

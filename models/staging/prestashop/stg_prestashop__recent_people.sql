{{ config(enabled=setting('shop') == 'prestashop' and uses('carts')) }}

{# As in stg_prestashop__people, which has to go through all customers. #}
{% set crowd = 5 %}

with

addresses as (

    select distinct customers.email

    from {{ ref('stg_prestashop__settings') }} as settings
    {{ then_join() }} {{ prefixed_table('prestashop', 'cart') }} as carts on settings.id_shop = carts.id_shop
    {{ then_join() }} {{ prefixed_table('prestashop', 'customer') }} as customers
        on carts.id_customer = customers.id_customer
    where carts.date_upd >= {{ today(-7) }}

),

customers as (

    select distinct
        customers.id_customer,
        customers.is_guest,
        customers.deleted,
        concat_ws(' ', customers.firstname, customers.lastname) as name,
        {{ guest_id('customers.email') }} as guest_id

    from addresses
    {{ then_join() }} {{ prefixed_table('prestashop', 'customer') }} as customers
        on {{ same_in_any_case('addresses.email', 'customers.email') }}

),

own_addresses as (

    select guest_id

    from customers
    group by guest_id
    having count(distinct lower(name)) < {{ crowd }}

)

select
    customers.id_customer,
    first_value(customers.id_customer) over (
        partition by own_addresses.guest_id, case when own_addresses.guest_id is null then customers.id_customer end
        order by customers.deleted, customers.is_guest, customers.id_customer
    ) as customer_id

from customers
left join own_addresses on customers.guest_id = own_addresses.guest_id

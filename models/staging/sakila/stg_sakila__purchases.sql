-- Left joins, so that no rental is ever dropped.
select
    rental.rental_id as purchase_id,
    rental.rental_id as order_id,
    rental.customer_id,
    inventory.film_id as item_id,
    rental.rental_date as purchased_at,
    1 as quantity,
    payments.amount,
    payments.payment_count

from {{ sakila_table('rental') }} as rental
left join {{ sakila_table('inventory') }} as inventory on rental.inventory_id = inventory.inventory_id
left join {{ ref('stg_sakila__rental_payments') }} as payments on rental.rental_id = payments.rental_id

-- A table, because MySQL joins a subquery of this size on disk, ten times as slowly.
{{ config(materialized='table', meta={'primary_key': ['rental_id']}) }}

select {{ many_groups() }}
    rental_id,
    sum(amount) as amount,
    count(*) as payment_count

from {{ sakila_table('payment') }}
where rental_id is not null
group by rental_id

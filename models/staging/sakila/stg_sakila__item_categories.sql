-- Not Sakila's view film_list, which leaves out every film that has no actor.
select
    film_category.film_id as item_id,
    category.name as category

from {{ sakila_table('film_category') }} as film_category
inner join {{ sakila_table('category') }} as category on film_category.category_id = category.category_id

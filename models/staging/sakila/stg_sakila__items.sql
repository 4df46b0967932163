with

stocked_films as (

    select distinct film_id from {{ sakila_table('inventory') }}

)

select
    film.film_id as item_id,
    film.title,
    stocked_films.film_id is not null as is_available,
    film.description,
    film.rental_rate as price,
    {% if setting('shop') == 'sample' %}
        concat('https://example.com/films/', {{ as_text('film.film_id') }}) as url,
        (
            select max(posters.image_url) from {{ ref('sample_poster') }} as posters
            where posters.poster_id = mod(film.film_id, 24)
        ) as image_url,
    {% endif %}
    film.rating,
    -- Trino reads MySQL's type `year` as a date.
    {{ as_integer(as_text('film.release_year', 4)) }} as release_year

from {{ sakila_table('film') }} as film
left join stocked_films on film.film_id = stocked_films.film_id

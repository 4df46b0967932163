"""The Kettle job's work as three hand-written statements: the yardstick for a build."""

import time

from tests.support.shop import Shop

FILM_LIST = """
    create or replace view {shop}.film_list as
    select film.film_id as fid, film.title, film.description, category.name as category, film.rental_rate as price,
        film.rating, group_concat(concat(actor.first_name, ' ', actor.last_name) separator ', ') as actors
    from {shop}.category
    left join {shop}.film_category on category.category_id = film_category.category_id
    left join {shop}.film on film_category.film_id = film.film_id
    join {shop}.film_actor on film.film_id = film_actor.film_id
    join {shop}.actor on film_actor.actor_id = actor.actor_id
    group by film.film_id, category.name
"""
CONSUMPTION = """
    create table kettle_consumption as
    select rental.customer_id, concat(customer.first_name, ' ', customer.last_name) as name, customer.email,
        rental.rental_date, inventory.film_id, film_list.title, film_list.category, film_list.price
    from {shop}.rental
    left join {shop}.inventory on rental.inventory_id = inventory.inventory_id
    left join {shop}.customer on rental.customer_id = customer.customer_id
    left join {shop}.film_list on inventory.film_id = film_list.fid
"""
NUMBERS = range(1, 17)


def time_kettle_job(shop: Shop) -> float:
    counts = ", ".join(f"sum(case when category = 'Category {n}' then 1 else 0 end) as count_{n}" for n in NUMBERS)
    unpivoted = " union all ".join(f"select customer_id, count_{n} as rentals from kettle_record" for n in NUMBERS)
    shop.execute(FILM_LIST)
    started = time.perf_counter()
    shop.execute(
        CONSUMPTION,
        f"create table kettle_record as select customer_id, {counts} from kettle_consumption group by customer_id",
        "create table kettle_interest as select customer_id, max(rentals) as interest_record "
        f"from ({unpivoted}) as counts group by customer_id",
    )
    seconds = time.perf_counter() - started
    shop.execute("drop table kettle_consumption, kettle_record, kettle_interest")
    return seconds

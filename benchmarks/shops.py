"""Makes Sakila-shaped shops of any size. The same size always gives the same rows."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import duckdb

from tests.support.shop import Shop

# name: (columns, the first being the key; more indexes, as Sakila has them)
TABLES = {
    "category": ("category_id int, name varchar(25)", []),
    "actor": ("actor_id int, first_name varchar(45), last_name varchar(45)", []),
    "film": (
        "film_id int, title varchar(128), description text, release_year int, rental_rate decimal(4, 2), "
        "rating varchar(5)",
        [],
    ),
    "film_category": ("film_id int, category_id int", []),
    "film_actor": ("role_id int, actor_id int, film_id int", ["film_id"]),
    "inventory": ("inventory_id int, film_id int", ["film_id"]),
    "customer": (
        "customer_id int, store_id int, first_name varchar(45), last_name varchar(45), email varchar(50), active int",
        [],
    ),
    "rental": (
        "rental_id int, rental_date datetime, inventory_id int, customer_id int",
        ["customer_id", "inventory_id"],
    ),
    "payment": ("payment_id int, rental_id int, amount decimal(5, 2)", ["rental_id"]),
}
DISCS_PER_FILM = 4


@dataclass(frozen=True)
class Size:
    customers: int
    rentals: int
    films: int = 1000
    categories: int = 16
    skew: float = 1  # 1 is even, as in Sakila; at 4, a hundredth of the films has a third of the rentals
    wholesale: int = 0  # this many of the rentals are customer 1's


def _draw(salt: int) -> str:
    """A number from 0 to 1 for row n."""
    return f"(hash(n, {salt}) % 1000000007 / 1000000007)"


def _word(salt: int, words: int) -> str:
    """One of so many made-up words for row n."""
    return f"translate((1000 + hash(n, {salt}) % {words})::text, '0123456789', 'aeioubdklm')"


def _queries(size: Size) -> dict[str, str]:
    def rows(count: int, columns: str) -> str:
        return f"select n, {columns} from range(1, {count + 1}) as numbers (n)"

    film = f"floor(pow({_draw(1)}, {size.skew}) * {size.films})::int"
    # As in Sakila, a title shares one of its two words with about three others.
    title = " || ' ' || ".join(_word(salt, size.films * 4 // 3) for salt in (5, 6))
    renter = f"case when n % ({size.rentals} // {size.wholesale}) = 0 then 1 else 1 + hash(n, 3) % {size.customers} end"
    return {
        "category": rows(size.categories, "'Category ' || n"),
        "actor": rows(200, "'Actor', 'Number ' || n"),
        "film": rows(size.films, f"{title}, 'What happens in film ' || n, 2006, 2.99, 'PG'"),
        "film_category": rows(size.films, f"1 + hash(n) % {size.categories}"),
        "film_actor": rows(5 * size.films, f"1 + hash(n) % 200, 1 + n % {size.films}"),
        "inventory": rows(DISCS_PER_FILM * size.films, f"1 + (n - 1) // {DISCS_PER_FILM}"),
        "customer": rows(size.customers, "1 + n % 2, 'Customer', n, 'customer' || n || '@example.com', sign(n % 40)"),
        "rental": rows(
            size.rentals,
            f"timestamp '2026-03-01' + to_seconds(n * 365 * 86400 // {size.rentals}), "
            f"1 + {DISCS_PER_FILM} * {film} + n % {DISCS_PER_FILM}, {renter}",
        ),
        "payment": rows(size.rentals, f"n, 0.99 + floor({_draw(4)} * 8)"),
    }


def fill(shop: Shop, size: Size) -> None:
    for table, query in _queries(size).items():
        columns, indexes = TABLES[table]
        name = f"{shop.shop_schema}.{table}"
        if shop.server is None:
            shop.execute(f"create table {name} ({columns})", f"insert into {name} {query}")
            continue
        with tempfile.TemporaryDirectory() as folder, shop.server.connect(local_infile=True) as connection:
            file, cursor = Path(folder) / "rows.tsv", connection.cursor()
            duckdb.execute(f"copy ({query}) to '{file}' (header false, delimiter '\t')")
            cursor.execute(f"create table {name} ({columns}, primary key ({columns.split()[0]}))")
            cursor.execute(f"load data local infile '{file}' into table {name}")
            for column in indexes:
                cursor.execute(f"alter table {name} add key ({column})")
            cursor.execute(f"analyze table {name}")


def add_new_rentals_and_corrections(shop: Shop, size: Size) -> None:
    """1% more rentals, and a correction to one in a thousand of all ages."""
    is_copied = "rental_id % 100 = 0"
    shop.execute(
        f"insert into {{shop}}.rental select rental_id / 100 + {size.rentals}, timestamp '2027-03-01 08:00:00', "
        f"1 + inventory_id % {DISCS_PER_FILM * size.films}, customer_id from {{shop}}.rental where {is_copied}",
        f"insert into {{shop}}.payment select rental_id / 100 + {size.rentals}, rental_id / 100 + {size.rentals}, "
        f"amount from {{shop}}.payment where {is_copied}",
        "update {shop}.payment set amount = amount + 1 where rental_id % 2000 = 7",
        "update {shop}.rental set inventory_id = 1 where rental_id % 2000 = 8",
    )

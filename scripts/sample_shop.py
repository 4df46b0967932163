"""Writes the sample shop in seeds/sample: a small film rental whose customers have tastes.

python -m scripts.sample_shop
"""

import csv
import itertools
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from scripts.sample_posters import poster

CUSTOMERS, POSTERS = 400, 24
OPENED, DAYS_OPEN = datetime(2025, 7, 1), 180

# Each category's titles pair every one of its adjectives with every one of its nouns.
TITLE_WORDS = {
    "Action": ("Iron, Final, Rogue, Midnight, Broken, Burning", "Convoy, Pursuit, Protocol, Border, Ransom, Signal"),
    "Animation": ("Paper, Clockwork, Tiny, Flying, Woolly, Moonlit", "Foxes, Circus, Giants, Bakery, Robots, Parade"),
    "Comedy": (
        "Accidental, Worst, Borrowed, Spare, Surprise, Rival",
        "Wedding, Uncle, Holiday, Mayor, Reunion, Butler",
    ),
    "Documentary": ("Vanishing, Hidden, Deep, Frozen, Wild, Living", "Rivers, Forests, Cities, Oceans, Deserts, Reefs"),
    "Drama": ("Quiet, Long, Distant, Winter, Unspoken, Last", "Harvest, Letters, Promise, Orchard, Return, Verdict"),
    "Horror": ("Hollow, Whispering, Drowned, Crooked, Pale, Nameless", "House, Well, Lodger, Marsh, Chapel, Attic"),
    "Romance": ("Second, Stolen, Lisbon, Sunday, Rainy, Unlikely", "Waltz, Summer, Postcards, Kiss, Evenings, Duet"),
    "Sci-Fi": ("Silent, Binary, Outer, Parallel, Solar, Cobalt", "Orbit, Colony, Horizon, Engine, Drift, Station"),
}
HEROES = (
    "A retired pilot",
    "Two estranged sisters",
    "A night-shift nurse",
    "A young mapmaker",
    "An old lighthouse keeper",
)
PLOTS = (
    "and one week to set things right",
    "and a secret that will not stay buried",
    "on the longest journey home",
    "in a town where nothing is as it seems",
    "and a promise made twenty years ago",
)
FIRST_NAMES = "Ada Amir Bea Chen Dara Elif Femi Greta Hugo Inés Jonas Kaito Lena Mateo Nia Omar Priya Rosa Sven Zoë"
LAST_NAMES = "Abara Berg Costa Dubois Evans Fischer García Haddad Ito Jensen Kowalski Lund Moreau Novak O'Brien Park"


@dataclass(frozen=True)
class Film:
    film_id: int
    category_id: int
    title: str
    series: str  # films that share a noun share their fans
    appeal: float
    price: float
    is_new: bool
    is_stocked: bool


def make_films(rng: random.Random) -> list[Film]:
    films: list[Film] = []
    for category_id, words in enumerate(TITLE_WORDS.values(), 1):
        for adjective, noun in itertools.product(*(listed.split(", ") for listed in words)):
            title = f"{rng.choice(['', 'The '])}{adjective} {noun}"
            appeal, price = rng.lognormvariate(0, 0.7), rng.choice([1.99, 2.99, 4.99])
            is_new = len(films) % 48 == 7
            is_stocked = is_new or rng.random() > 0.03
            films.append(Film(len(films) + 1, category_id, title, noun, appeal, price, is_new, is_stocked))
    return films


def make_rentals(rng: random.Random, films: Sequence[Film]) -> list[tuple[datetime, int, Film]]:
    """Each customer loves one category, likes another, follows two series, and may drift away."""
    rentable = [film for film in films if film.is_stocked and not film.is_new]
    rentals = []
    for customer_id in range(1, CUSTOMERS + 1):
        loved, liked = rng.sample(range(1, len(TITLE_WORDS) + 1), 2)
        followed = rng.sample(sorted({film.series for film in films if film.category_id == loved}), 2)
        taste = [
            film.appeal * {loved: 8, liked: 4}.get(film.category_id, 1) * (5 if film.series in followed else 1)
            for film in rentable
        ]
        days_loyal = DAYS_OPEN if rng.random() < 0.7 else rng.uniform(20, 110)
        visits = 0 if rng.random() < 0.03 else min(2 + int(rng.lognormvariate(2, 0.6)), 40)
        for film in dict.fromkeys(rng.choices(rentable, taste, k=visits)):
            moment = OPENED + timedelta(days=int(rng.uniform(0, days_loyal)), minutes=rng.randrange(600, 1320))
            rentals.append((moment, customer_id, film))
    return sorted(rentals, key=lambda rental: rental[:2])


def write_sample_shop(folder: Path) -> None:
    def write(table: str, header: str, rows: Iterable[Sequence[object]]) -> None:
        with (folder / f"sample_{table}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])

    rng = random.Random(1)
    films = make_films(rng)
    rentals = list(enumerate(make_rentals(rng, films), 1))
    names = [(rng.choice(FIRST_NAMES.split()), rng.choice(LAST_NAMES.split())) for _ in range(CUSTOMERS)]
    write("category", "category_id name", enumerate(TITLE_WORDS, 1))
    write(
        "customer",
        "customer_id store_id first_name last_name email active",
        [(n, 1 + n % 2, *name, f"customer{n}@example.com", int(n % 40 > 0)) for n, name in enumerate(names, 1)],
    )
    write(
        "film",
        "film_id title description release_year rental_rate rating",
        [
            (
                film.film_id,
                film.title,
                f"{rng.choice(HEROES)} {rng.choice(PLOTS)}.",
                2025 if film.is_new else rng.randrange(1990, 2025),
                film.price,
                rng.choice(["G", "PG", "PG-13", "R", "NC-17"]),
            )
            for film in films
        ],
    )
    write("poster", "poster_id image_url", [(n, poster(f"poster {n}")) for n in range(POSTERS)])
    write("film_category", "film_id category_id", [(film.film_id, film.category_id) for film in films])
    write("inventory", "inventory_id film_id", [(film.film_id, film.film_id) for film in films if film.is_stocked])
    write(
        "rental",
        "rental_id rental_date inventory_id customer_id",
        [(n, moment, film.film_id, customer_id) for n, (moment, customer_id, film) in rentals],
    )
    write("payment", "payment_id rental_id amount", [(n, n, film.price) for n, (_, _, film) in rentals])


if __name__ == "__main__":
    write_sample_shop(Path(__file__).parent.parent / "seeds" / "sample")

version: 2

# Made by scripts/sample_shop.py.
seeds:
  - name: sample_category
    description: The sample shop's `category`, shaped like Sakila's.
    config:
      enabled: &when_sample >-
        {{ (var('shop', none) == 'sample' or (var('shop', none) is none and target.name == 'demo')) | as_bool }}
      column_types: {category_id: integer, name: varchar(25)}

  - name: sample_customer
    description: The sample shop's `customer`, shaped like Sakila's.
    config:
      enabled: *when_sample
      column_types: {customer_id: integer, store_id: integer, first_name: varchar(45), last_name: varchar(45),
        email: varchar(80), active: integer}

  - name: sample_film
    description: The sample shop's `film`, shaped like Sakila's.
    config:
      enabled: *when_sample
      column_types: {film_id: integer, title: varchar(128), description: varchar(255), release_year: integer,
        rental_rate: "decimal(4, 2)", rating: varchar(5)}

  - name: sample_film_category
    description: The sample shop's `film_category`, shaped like Sakila's.
    config:
      enabled: *when_sample
      column_types: {film_id: integer, category_id: integer}

  - name: sample_inventory
    description: The sample shop's `inventory`, shaped like Sakila's.
    config:
      enabled: *when_sample
      column_types: {inventory_id: integer, film_id: integer}

  - name: sample_payment
    description: The sample shop's `payment`, shaped like Sakila's.
    config:
      enabled: *when_sample
      column_types: {payment_id: integer, rental_id: integer, amount: "decimal(5, 2)"}

  - name: sample_poster
    description: The pictures of the sample shop's films. Each is written out in full, so that no mail fetches anything.
    config:
      enabled: *when_sample
      column_types: {poster_id: integer, image_url: varchar(4000)}

  - name: sample_rental
    description: The sample shop's `rental`, shaped like Sakila's.
    config:
      enabled: *when_sample
      column_types: {rental_id: integer, inventory_id: integer, customer_id: integer}

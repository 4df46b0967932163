version: 2

# The input layer tests these models' keys, whatever the shop.
models:
  - name: stg_sakila__customers
    description: One row per Sakila customer, in the input layer's shape.
    config: &when_sakila_shaped
      enabled: "{{ (var('shop', none) in [none, 'sample', 'sakila']) | as_bool }}"

  - name: stg_sakila__items
    description: One row per film. A film is available if it has inventory.
    config: *when_sakila_shaped

  - name: stg_sakila__item_categories
    description: One row per film and category.
    config: *when_sakila_shaped

  - name: stg_sakila__rental_payments
    description: One row per rental that has payments, with their sum and number.
    config: *when_sakila_shaped
    tests:
      - grain: {columns: [rental_id]}

  - name: stg_sakila__purchases
    description: One row per rental, which is both a purchase and an order. Its amount is the sum of its payments.
    config: *when_sakila_shaped
    columns:
      - name: purchase_id
        description: The rental.
      - name: order_id
        description: The rental again, as each is an order of its own.
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The film.
      - name: purchased_at
        description: When it was rented.
      - name: quantity
        description: Always 1.
      - name: amount
        description: The sum of its payments.
      - name: payment_count
        description: How many payments it has.

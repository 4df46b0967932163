version: 2

models:
  - name: customer_interest_record
    description: >-
      One row per customer, with a count of purchases for each category, such as `sci_fi_count`. An item in two
      categories counts in both; a refund, and the purchase that it takes back, count for nothing.
    tests:
      - grain: {columns: [customer_id]}

  - name: customer_category_counts
    description: >-
      The pivot unpivoted: one row per customer and category that they have bought from.

  - name: interest
    description: One row per customer, with their largest category count as `interest_record`.
    tests:
      - grain: {columns: [customer_id]}

  - name: customer_favorite_category
    description: >-
      One row per customer who has bought from a category. `tied_categories` is how many categories share the top
      count; above 1, the var `tie_break` decided.
    tests:
      - grain: {columns: [customer_id]}

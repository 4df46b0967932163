version: 2

models:
  - name: customer_interest_record
    description: >-
      One row per customer, with a count of purchases for each category, such as `sci_fi_count`. An item in two
      categories counts in both; a refund, and the purchase that it takes back, count for nothing.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - name: customer_id
        description: The shop's id. The other columns follow the shop's categories.

  - name: customer_category_counts
    description: >-
      The pivot unpivoted: one row per customer and category that they have bought from.

  - name: interest
    description: One row per customer, with their largest category count as `interest_record`.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - name: customer_id
        description: The shop's id.
      - name: interest_record
        description: The most purchases that they have in any one category.

  - name: customer_favorite_category
    description: One row per customer who has bought from a category.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - name: customer_id
        description: The shop's id.
      - name: category
        description: The one in which they have the most purchases.
      - name: tied_categories
        description: How many categories share that count. Above 1, the var `tie_break` decided.
      - name: category_number
        description: Its number in `shop_categories`.

version: 2

models:
  - name: shop_customers
    description: One row per customer as at this build. It holds a hash of the address, not the address.
    tests:
      - grain: {columns: [customer_id]}

  - name: shop_items
    description: One row per item as at this build.
    tests:
      - grain: {columns: [item_id]}

  - name: shop_categories
    description: One row per category, numbered by the alphabet.
    tests:
      - grain: {columns: [category]}

  - name: shop_item_categories
    description: One row per item and category.
    tests:
      - grain: {columns: [item_id, category_number]}

  - name: customer_consumption_history
    description: >-
      One row per purchase line ever seen, kept when the shop purges it. It takes new, back-dated and corrected rows,
      ignores `--full-refresh`, and holds no name or address. Back it up.
    tests:
      - grain: {columns: [purchase_id]}

  - name: customer_consumption
    description: >-
      One row per purchase line: the kept history, with the customer's name and the item's title as at this build.

  - name: shop_clock
    description: One row, with the latest purchase that is not in the future. Recency and trend count from it.
    tests: [one_row]

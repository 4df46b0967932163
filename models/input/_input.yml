version: 2

# Only what would make results wrong stops the build. The rest is handled, at most with a warning.
models:
  - name: input_customers
    description: One row per customer, with any more columns that the shop has. A forgotten customer is blank.
    columns:
      - name: customer_id
        tests: [unique, not_null, short_id]
      - name: is_active
        description: May be mailed. Null, which counts as no, where the shop's value is not a yes or a no.
        tests:
          - filled: {key: customer_id, config: {severity: warn}}

  - name: input_items
    description: One row per item, with any more columns that the shop has.
    columns:
      - name: item_id
        tests: [unique, not_null, short_id]
      - name: is_available
        description: May be offered. Null counts as no, and so does a missing title.
        tests:
          - filled: {key: item_id, config: {severity: warn}}

  - name: input_items_prepub
    description: One row per item of the pre-release environment, which are production's unless it has its own.
    columns:
      - name: item_id
        tests:
          - unique
          - filled: {key: title}

  - name: input_item_categories
    description: One row per item and category. An item has none, one or many.
    tests:
      - grain: {columns: [item_id, category]}

  - name: input_purchases
    description: One row per purchase line. With no customer it is a guest's; with a negative amount or quantity, a refund.
    columns:
      - name: purchase_id
        tests:
          - unique
          - short_id
          - filled: {key: "order_id, customer_id, item_id"}
      - name: purchased_at
        description: On the shop's clock. Null where the shop's value is no time, such as 0000-00-00.
        tests:
          - filled: {key: purchase_id, config: {where: not is_cancelled}}
      - name: is_cancelled
        description: Optional. A cancelled line counts for nothing. Null where the shop's value is not a yes or a no.
        tests:
          - filled: {key: purchase_id}
      - name: order_id
        tests: [short_id]
      - name: payment_count
        description: Optional. How many payments the amount sums, so that a purged one is not taken for a correction.

version: 2

# These outlive the build, which reads only the ledger's new and changed pages. See macros/ledger_pages.sql.
models:
  - name: turns_by_customer
    description: The rows of `customer_deliveries` that have a customer, kept in the customers' order.
    tests:
      - grain: {columns: [customer_id, delivery_id], latest: push_day}

  - name: picks_by_customer
    description: One row per pick that its reader may have had, kept in the customers' order.
    tests:
      - grain: {columns: [environment, customer_id, item_id, delivery_id, position], latest: push_day}

  - name: mail_counts
    description: Production's deliveries and picks, counted by page, day, kind, segment, status and reason.
    tests:
      - grain: {columns: [seal, push_day, kind, segment, status, reason_kind]}

  - name: mail_clicks
    description: >-
      One row per clicked pick. `clicked_at` is the first click by a person, and null if only a scanner came.
    tests:
      - grain: {columns: [delivery_id, position]}

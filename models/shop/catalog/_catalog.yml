version: 2

models:
  - name: catalog_now
    description: One row per item and per variant, with its stock and price at this build.
    tests:
      - grain: {columns: [item_id, variant_id]}

  - name: catalog_history
    description: >-
      One row per item or variant, and spell in which the builds saw no change of its title, stock or price. It cannot be
      rebuilt, and outlasts `--full-refresh`.
    tests:
      - grain: {columns: [item_id, variant_id, spell]}

  - name: catalog_changes
    description: The same of the items that the shop has now, with which spells began with a return or an arrival.
    tests:
      - grain: {columns: [item_id, variant_id, spell]}

  - name: wish_history
    description: >-
      One row per customer and item that a build has lately seen in their cart or on their wish list. It cannot be
      rebuilt, and outlasts `--full-refresh`.
    tests:
      - grain: {columns: [customer_id, item_id, variant_id]}

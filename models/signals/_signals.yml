version: 2

models:
  - name: customer_items
    description: >-
      One row per customer and item that they have bought or returned, with all variants under their lead item. The
      times are those of the purchases that they kept and that do not lie in the future, and null if there are none.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: item_trend
    description: One row per available item that a customer has bought and kept, with its buyers of all time and of late.
    tests:
      - grain: {columns: [item_id]}

  - name: customer_timeline
    description: One row for each of a customer's latest available items that they kept, latest first.
    tests:
      - grain: {columns: [customer_id, item_id], is_large: true}

  - name: item_neighbors
    description: One row per item and each of its closest neighbors, by what its latest buyers bought around it.
    tests:
      - grain: {columns: [item_id, neighbor_id]}

  - name: customer_latest_items
    description: One row for each of the few latest items that speak for a customer's taste.
    tests:
      - grain: {columns: [customer_id, item_id], is_large: true}

  - name: affinity_votes
    description: One row per customer, latest item of theirs and neighbor of that item.

  - name: customer_affinities
    description: One row per customer and neighbor of their latest items, with the sum of its votes.

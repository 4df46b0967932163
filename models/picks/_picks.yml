version: 2

# A shortlist has two halves, inside and outside the favorite category. Personal picks fill each, and then fallbacks.
models:
  - name: personal_picks
    description: One row per customer and item on their shortlist by affinity, with the item that voted most for it.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: fallback_lists
    description: >-
      One row per list and available item, best first or shuffled weekly. Each category has a list, and so has the whole
      shop.
    tests:
      - grain: {columns: [list_number, item_id]}

  - name: shortlist_gaps
    description: One row per customer and fallback list from which their shortlist has to be filled.
    tests:
      - grain: {columns: [customer_id, list_number]}

  - name: fallback_picks
    description: One row per customer and item that fills a gap in their shortlist.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: best_scores
    description: One row per customer with a shortlist, with the scores that its weights are measured against.
    tests:
      - grain: {columns: [customer_id]}

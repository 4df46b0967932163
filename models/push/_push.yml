version: 2

models:
  - name: push_settings
    description: One row, with the vars that the sender needs.
    tests: [one_row]

  - name: suppressed_customers
    description: One row per customer who must not be mailed, with the first cause, for the shop to read.
    tests:
      - grain: {columns: [customer_id]}

  - name: ledger_marks
    description: >-
      One row per checkpoint of the ledger that a build or a push has seen. A push refuses a ledger that lacks one.
      It ignores `--full-refresh`.
    tests:
      - grain: {columns: [token]}

  - name: seen_suppressions
    description: >-
      One row per suppressed address, customer who left at an address, and forgotten customer. The key that does not
      apply is empty. `sender ledger restored` brings back from here what the ledger has lost.
    tests:
      - grain: {columns: [address_hash, customer_id]}

  - name: mailed_picks
    description: One row per pick that its reader may have had. It `is_recent` within `repeat_after_days`.
    tests:
      - grain: {columns: [environment, customer_id, item_id, delivery_id]}

  - name: push_audience
    description: >-
      One row per customer who may be mailed, with segment, cooldown and holdout. `send_order` is the order as at this
      build. A push works it out anew from the ledger and `value_order`, so edit that to change who goes first.
    tests:
      - grain: {columns: [customer_id]}

  - name: personal_picks
    description: One row per customer and item on their shortlist by affinity.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: shelf_visits
    description: One row per customer and shelf from which their shortlist has to be filled.
    tests:
      - grain: {columns: [customer_id, shelf]}

  - name: shelf_picks
    description: One row per customer and item that fills their shortlist from a shelf.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: best_scores
    description: One row per customer with a shortlist, with the score that its weights are measured against.
    tests:
      - grain: {columns: [customer_id]}

  - name: push_candidates
    description: >-
      One row per customer and item that may be mailed: at most eight times `picks` each, plus promotions. `weight` is
      final, and `reason` is shown to the reader.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: push_items
    description: One row per environment and available item, with what a mail shows of it, as the shop has it now.
    tests:
      - grain: {columns: [environment, item_id]}

  - name: push_new_purchases
    description: One row per purchase line that the shop has now and the last build did not count.

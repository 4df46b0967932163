version: 2

# What the sender has recorded, under the shop's own ids.
models:
  - name: customer_deliveries
    description: One row per attempt to mail a customer, or to hold them out. Times are on the shop's clock.

  - name: delivery_picks
    description: One row per delivery and position.

  - name: ledger_position
    description: One row, with the last delivery that the quotas have counted.
    tests: [one_row]

  - name: customer_turns
    description: One row per customer whom a push has reached, with the days on which it last did.
    tests:
      - grain: {columns: [customer_id]}

  - name: paused_customers
    description: One row per customer who has asked for a pause, or at whose address somebody has, while it lasts.
    tests:
      - grain: {columns: [customer_id]}

  - name: mailed_picks
    description: One row per pick that its reader may have had. It `is_recent` within `repeat_after_days`.

  - name: inherited_turns
    description: The rows of `turns_by_customer` that count for a person, and stand under another id.

  - name: inherited_picks
    description: The same of `mailed_picks`.

  - name: ledger_pages
    description: >-
      One row per page of the ledger. Its `seal` changes with the page, and with the way that the views read it.
    tests:
      - grain: {columns: [page]}

  - name: clicked_pages
    description: One row per page of the ledger that has drawn a click, with a `seal` that each new click changes too.
    tests:
      - grain: {columns: [page]}

  - name: suppressed_customers
    description: One row per customer who must not be mailed, for the shop to read.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - {name: customer_id, description: The shop's id.}
      - {name: cause, description: "The first of unsubscribe, complaint, bounce, manual and import; or forgotten."}
      - {name: suppressed_at, description: "Since when, on the shop's clock."}

  - name: mailed_kinds
    description: One row per customer and kind of mail, other than `picks`, with the day on which they last had it.
    tests:
      - grain: {columns: [customer_id, kind]}
    columns:
      - name: customer_id
        description: The id that the person goes by.
      - name: kind
        description: Such as `welcome`.
      - name: last_mailed_on
        description: The day of their last mail of that kind.

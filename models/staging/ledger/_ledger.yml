version: 2

# The ledger's own primary keys hold these models' grain. The shop's ids are text here, as the ledger keeps them.
models:
  - name: stg_ledger__deliveries
    description: One row per attempt to mail a customer, or to hold them out. Times are on the shop's clock.

  - name: stg_ledger__picks
    description: One row per delivery and position.

  - name: stg_ledger__reminders
    description: >-
      One row per delivery that reminded of a cart. No order since `checkout_began_at` had been paid when it went, so the
      reports take such an order for one that came after the mail.
    tests:
      - grain: {columns: [delivery_id]}

  - name: stg_ledger__responses
    description: >-
      One row per click, unsubscribe, hard bounce or complaint. An unsubscribe that was undone is `undone`. A kind that
      starts with `told_` is a provider's news of the address, which this mail did not draw.

  - name: stg_ledger__suppressions
    description: One row per address that must not be mailed, known by its hash.

  - name: stg_ledger__forgotten
    description: One row per customer erased by `sender forget`.

  - name: stg_ledger__spellings
    description: One row per other way to spell a suppressed address, such as its domain in punycode, known by its hash.

  - name: stg_ledger__opt_outs
    description: One row per customer and address at which they unsubscribed or complained.

  - name: stg_ledger__pauses
    description: One row per customer and address at which they have asked for a pause, with its end.

  - name: stg_ledger__checkpoints
    description: One row per step that the ledger has taken, a push or a new suppression, with a random token. In UTC.

  - name: stg_ledger__pages
    description: >-
      One row per page of the ledger, which is a thousand delivery ids. Its `seal` is a number that changes when
      anything on the page does, as with a new mail, a late bounce, a release or a restore.
    tests:
      - grain: {columns: [page]}

version: 2

# With `consent: subscribers`, these stand between any shop's customers and the input layer. See docs/consent.md.
models:
  - name: stg_subscribers__list
    description: One row per spelling of each address in the loaded list, with whether it is subscribed.

  - name: withdrawal_history
    description: >-
      One row per address whose owner a build has seen withdraw their consent in the shop, by its hash. It cannot be
      rebuilt, and outlasts `--full-refresh`.
    tests:
      - grain: {columns: [spelling_hash]}

  - name: stg_subscribers__customers
    description: One row per customer of the shop, with the consent of the list, and one per subscriber who is no customer.

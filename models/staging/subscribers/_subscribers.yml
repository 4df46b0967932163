version: 2

# With `consent: subscribers`, these stand between any shop's customers and the input layer. See docs/consent.md.
models:
  - name: stg_subscribers__list
    description: One row per spelling of each address in the loaded list, with whether it is subscribed.

  - name: stg_subscribers__customers
    description: One row per customer of the shop, with the consent of the list, and one per subscriber who is no customer.

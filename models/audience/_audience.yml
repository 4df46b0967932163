version: 2

models:
  - name: mail_audience
    description: >-
      One row per customer who may be mailed, with the day on which they are next due. Leave people out or hold them back
      here. `push_audience` describes the columns.
    tests:
      - grain: {columns: [customer_id]}

  - name: customer_languages
    description: One row per customer, with the language that they are written to in, and the locale of their prices.
    tests:
      - grain: {columns: [customer_id]}

  - name: variant_settings
    description: One row per variant of the var `experiment`, with its settings. Without one, a row with no name.
    tests:
      - grain: {columns: [variant_number]}

  - name: customer_variants
    description: One row per person, under the id that they go by, with the variant that one lot gives them, and whether another holds them out.
    tests:
      - grain: {columns: [customer_id]}

  - name: silent_customers
    description: One row per customer who has neither bought nor clicked through `slow_after_mails` mails.
    tests:
      - grain: {columns: [customer_id]}

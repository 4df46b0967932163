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

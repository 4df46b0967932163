version: 2

models:
  - name: mail_audience
    description: >-
      One row per customer who may be mailed, with the day on which they are next due. Leave people out or hold them back
      here. `push_audience` describes the columns.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - name: customer_id
        description: The customer.
      - name: segment
        description: Their segment, or `new` before their first order.
      - name: ahp_score
        description: The weighted sum of their scaled recency, frequency and spend.
      - name: favorite_category
        description: The category that they buy most from.
      - name: favorite_category_number
        description: Its number in `shop_categories`.
      - name: may_name_favorite
        description: False if they have no favorite, or it is private.
      - name: last_mailed_on
        description: The day of their last mail in production, whatever became of it.
      - name: cooldown_began_on
        description: The last day on which a mail was sent to them, or they were held out.
      - name: last_rehearsed_on
        description: The day of their last rehearsal.
      - name: pause_ends_on
        description: The day on which a pause that they asked for ends.
      - name: variant_number
        description: The place of their variant in the experiment, from 1.
      - name: variant
        description: The name of their variant.
      - name: ranking
        description: How their variant ranks items.
      - name: is_held_out
        description: Whether they are in the holdout.
      - name: is_slowed
        description: Whether they are mailed less often for not responding.
      - name: has_placeholder
        description: Whether their address is one that many share, such as a till's.
      - name: cooldown_days
        description: The days between two of their mails.
      - name: due_on
        description: The day on which both cooldown and pause are over. Null if there is neither.
      - name: prepub_due_on
        description: The same for a rehearsal.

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
    columns:
      - name: customer_id
        description: The customer.
      - name: variant_number
        description: The place of their variant in the experiment, from 1.
      - name: variant
        description: The name of their variant.
      - name: ranking
        description: How their variant ranks items.
      - name: is_held_out
        description: Whether they are in the holdout.

  - name: silent_customers
    description: One row per customer who has neither bought nor clicked through `slow_after_mails` mails.
    tests:
      - grain: {columns: [customer_id]}

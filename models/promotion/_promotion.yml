version: 2

models:
  - name: promotion_room
    description: One row per next day with mail and customer whose kind of mail on that day has room for a promotion.
    tests:
      - grain: {columns: [next_mail_day, customer_id]}

  - name: promotion_audience
    description: One row per task and customer who can be mailed for it, with whether they are due on the next day with mail.
    tests:
      - grain: {columns: [task_id, customer_id]}

  - name: promotion_needs
    description: One row per quota that runs on the next day with mail, with the exposures that this mail should give it.
    tests:
      - grain: {columns: [quota_id]}

  - name: promoted_items
    description: One row per task and available item that still needs promoting.
    tests:
      - grain: {columns: [task_id, item_id]}

  - name: promotion_affinities
    description: One row per customer and promoted item that their history points to.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: promotion_offers
    description: One row per customer and promoted item that they could be shown; at most 20 per customer and task.
    tests:
      - grain: {columns: [environment, customer_id, item_id]}
    columns:
      - name: environment
        description: >-
          `prod`, or `prepub` for a rehearsal.
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The item.
      - name: is_favorite
        description: Whether the item is in the customer's favorite category.
      - name: affinity
        description: How strongly their purchases point to the item.
      - name: tie_break_draw
        description: A number drawn each week, which settles ties.

  - name: promotion_claims
    description: One row per offer to a due customer and quota that it would count toward.
    tests:
      - grain: {columns: [environment, customer_id, item_id, quota_id]}

  - name: promotion_allotment_start
    description: >-
      No rows: where the allotment starts.

  - name: promotion_allotment
    description: >-
      One row per offer that is allotted for the next day with mail, which may be today. Each quota gets the offers
      that its customers will like most, until it is met. An offer that serves several quotas goes first, no customer
      gets more than `promoted_picks`, and no `exactly` target is passed. It works in rounds: each quota invites as many
      offers as it still needs, and each customer takes their best invitation. To change who is promoted to, edit
      `promotion_offers`, `promotion_needs` or the `liking` in `promotion_claims`, and leave the rounds as they are.
    tests:
      - grain: {columns: [environment, customer_id, item_id]}
    columns:
      - name: environment
        description: >-
          `prod`, or `prepub` for a rehearsal.
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The item.

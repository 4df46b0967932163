version: 2

models:
  - name: rpt_traffic_tasks
    description: One row per quota, with its progress, and the shortfall that today's mail cannot close and why.
    tests:
      - grain: {columns: [environment, task, item_id]}

  - name: rpt_traffic_totals
    description: One row per traffic task, with its quotas added up.
    tests:
      - grain: {columns: [environment, task]}

  - name: rpt_sample_mail
    description: One row per likeliest pick of the most valuable customer who has any. It does not say who that is.
    tests:
      - grain: {columns: [item_id]}

  - name: rpt_attributed_purchases
    description: One row per purchase of a mailed item within `attribution_days` of the mail, less refunds.
    tests:
      - grain: {columns: [purchase_id]}

  - name: rpt_weekly_mail
    description: >-
      One row per week of sending, segment and kind of reason, with the mail and all that followed from it.
    tests:
      - grain: {columns: [week_start, segment, reason_kind]}

  - name: rpt_delivery_health
    description: One row per week of sending, with the rates that mailbox providers watch.
    tests:
      - grain: {columns: [week_start]}

  - name: rpt_holdout_customers
    description: One row per customer in the present holdout trial, with their revenue since.
    tests:
      - grain: {columns: [customer_id]}

  - name: rpt_lift
    description: >-
      One row: revenue per customer, mailed against held out, with a 95% interval and a verdict.
    tests: [one_row]

  - name: rpt_headline
    description: One row, with the totals of all production mail.
    tests: [one_row]

  - name: rpt_favorite_categories
    description: One row per category that is somebody's favorite.
    tests:
      - grain: {columns: [category]}

  - name: rpt_segments
    description: One row per segment, with its size and mean customer.
    tests:
      - grain: {columns: [segment]}

  - name: rpt_segment_map
    description: One row per segment and cell of recency and spend.

version: 2

models:
  - name: log_days
    description: One row per environment and day that its log now holds, with the number of rows.
    tests:
      - grain: {columns: [environment, log_day]}

  - name: behavior_events
    description: >-
      One row per line of production's log. A refresh reads only the days that have changed. `problem` says why a line
      does not count.

  - name: debug_events
    description: One row per item shown in the pre-release log, in the shape of `behavior_events`.

  - name: uncounted_log_rows
    description: One row per environment, day and reason for which log rows do not count.

  - name: ledger_position
    description: One row, with the last delivery that the quotas have counted.
    tests: [one_row]

  - name: mail_clicks
    description: >-
      One row per clicked pick. `clicked_at` is the first click by a person, and null if only a scanner came.
    tests:
      - grain: {columns: [delivery_id, position]}

  - name: events_by_experiment
    description: One row per environment, day, `exp_id` and item. Our own mail has the `exp_id` mail.

  - name: traffic_tasks
    description: One row per task in the var `traffic_tasks`.
    tests:
      - grain: {columns: [task_id]}

  - name: traffic_task_items
    description: One row per task and item that meets its condition, with the quota that the item counts toward.
    tests:
      - grain: {columns: [task_id, item_id]}

  - name: traffic_task_customers
    description: One row per task that has a condition on customers, and customer who meets it.
    tests:
      - grain: {columns: [task_id, customer_id]}

  - name: traffic_periods
    description: One row per task and period that this mart may have to serve.
    tests:
      - grain: {columns: [task_id, starts_on]}

  - name: traffic_counts
    description: >-
      One row per task, period and item, with the audience's events. The row without an item sums all other items.
    tests:
      - grain: {columns: [task_id, starts_on, item_id]}

  - name: push_quotas
    description: >-
      One row per quota and period, with what is left of it. The sender counts it down against the ledger.
    tests:
      - grain: {columns: [quota_id, starts_on]}

  - name: item_recall
    description: One row per environment, task and item, with its progress in the current period and what remains.
    tests:
      - grain: {columns: [environment, task, item_id]}

  - name: item_table
    description: One row per production item under a per-item quantity task, as PAI-Rec's recall reads it.
    tests:
      - grain: {columns: [item_id]}

  - name: item_table_prepub
    description: The same as `item_table`, for the pre-release environment.
    tests:
      - grain: {columns: [item_id]}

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
    columns:
      - name: log_day
        description: The log's day, as the log writes it.
      - name: reading
        description: Changes with the way the log is read, so that such a change reads every day again.
      - name: logged_rows
        description: How many lines the log had for that day when it was read.
      - name: happened_on
        description: That day as a date.
      - name: customer_id
        description: Whose event it is.
      - name: item_id
        description: The item that it is about.
      - name: event
        description: One of `expose`, `click` and `like`.
      - name: exp_id
        description: The experiment that the line names.
      - name: event_key
        description: The same for lines that tell of one event, which counts once.
      - name: problem
        description: Why the line does not count. Null if it does.

  - name: debug_events
    description: One row per item shown in the pre-release log, in the shape of `behavior_events`.
    columns:
      - name: log_day
        description: The log's day.
      - name: reading
        description: Changes with the way the log is read, so that such a change reads every day again.
      - name: logged_rows
        description: How many lines the log had for that day when it was read.
      - name: happened_on
        description: That day as a date.
      - name: customer_id
        description: Who was shown the item.
      - name: item_id
        description: The item.
      - name: event
        description: Always `expose`.
      - name: exp_id
        description: The experiment that the line names.
      - name: event_key
        description: The same for lines that tell of one event, which counts once.
      - name: problem
        description: Why the line does not count. Null if it does.

  - name: uncounted_log_rows
    description: One row per environment, day and reason for which log rows do not count.
    columns:
      - name: environment
        description: Either `prod` or `prepub`.
      - name: log_day
        description: The day as the log writes it.
      - name: problem
        description: Why the rows do not count.
      - name: row_count
        description: How many they are.

  - name: events_by_experiment
    description: One row per environment, day, `exp_id` and item. Our own mail has the `exp_id` mail.
    columns:
      - name: environment
        description: Either `prod` or `prepub`.
      - name: happened_on
        description: The day, on the shop's clock.
      - name: exp_id
        description: The experiment that the log names.
      - name: item_id
        description: The item.
      - name: exposures
        description: How often it was shown.
      - name: clicks
        description: How often it was clicked.
      - name: likes
        description: How often it was liked.

  - name: traffic_tasks
    description: One row per task in the var `traffic_tasks`.
    tests:
      - grain: {columns: [task_id]}
    columns:
      - name: task_id
        description: The task's number.
      - name: task
        description: Its name.
      - name: environment
        description: Either `prod` or `prepub`.
      - name: kind
        description: Either `quantity` or `share`.
      - name: target
        description: A number of events, or a share of all.
      - name: per
        description: Whether each `item` has the target, or the `task` as a whole.
      - name: period_length
        description: The task's `period`, after which the count starts again.
      - name: logic
        description: Whether the target is a floor or is to be met exactly.
      - name: event
        description: What counts, which is `expose`, `click` or `like`.
      - name: audience
        description: Either `everyone`, or `some` if the task has a condition on customers.
      - name: starts_on
        description: The task's first day.
      - name: ends_on
        description: Its last day.
      - name: next_mail_day
        description: The day that its promotions are planned for. It is today, or in production the next day with mail.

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

  - name: traffic_quotas
    description: One row per quota and period, with what is left of it.
    tests:
      - grain: {columns: [quota_id, starts_on]}
    columns:
      - name: environment
        description: >-
          `prod`, or `prepub` for a rehearsal.
      - name: task_id
        description: The task's place in the var `traffic_tasks`.
      - name: quota_id
        description: A task has one quota for each item, or one for them all.
      - name: starts_on
        description: The period's first day.
      - name: ends_on
        description: Its last day.
      - name: is_current
        description: Whether it is the task's period that is nearest to today.
      - name: is_past
        description: Whether it is an earlier period.
      - name: is_running
        description: Whether today lies in it.
      - name: has_mail
        description: False in production if all its days are in `days_without_mail`.
      - name: goal
        description: The target for this period, in the task's own event.
      - name: achieved
        description: How many of those events have been counted.
      - name: remaining
        description: The exposures that are still asked of the mail, so 0 in a period without mail.
      - name: share
        description: For a share task, how much each further pick to its audience adds to `remaining`. Otherwise 0.
      - name: is_cap
        description: Ordinary picks too must stop when nothing remains.
      - name: is_for_everyone
        description: False if only the task's own customers count.
      - name: counted_through
        description: The last delivery that `remaining` takes into account.

  - name: item_recall
    description: One row per environment, task and item, with its progress in the current period and what remains.
    tests:
      - grain: {columns: [environment, task, item_id]}
    columns:
      - name: environment
        description: Either `prod` or `prepub`.
      - name: task
        description: The task's name.
      - name: item_id
        description: The item.
      - name: exposures
        description: How often the task's audience has been shown it in this period.
      - name: achieved
        description: The same, in the task's own event.
      - name: remaining
        description: >-
          What is still missing, of the item's target or of the whole task's. 0 while the task is not running.
      - name: kind
        description: Either `quantity` or `share`.
      - name: per
        description: Either `item` or `task`.
      - name: event
        description: One of `expose`, `click` and `like`.
      - name: starts_on
        description: The period's first day.
      - name: ends_on
        description: Its last day.

  - name: item_table
    description: One row per production item under a per-item quantity task, as PAI-Rec's recall reads it.
    tests:
      - grain: {columns: [item_id]}
    columns:
      - name: item_id
        description: The item.
      - name: is_complated
        description: 1 while it needs exposure, and 0 once it is done. The spelling is PAI-Rec's.

  - name: item_table_prepub
    description: The same as `item_table`, for the pre-release environment.
    tests:
      - grain: {columns: [item_id]}
    columns:
      - name: item_id
        description: The item.
      - name: is_complated
        description: 1 while it needs exposure, and 0 once it is done. The spelling is PAI-Rec's.

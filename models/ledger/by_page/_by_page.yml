version: 2

# These outlive the build, which reads only the ledger's new and changed pages. See macros/machinery/ledger_pages.sql.
models:
  - name: turns_by_customer
    description: The rows of `customer_deliveries` that have a customer, kept in the customers' order.
    tests:
      - grain: {columns: [customer_id, delivery_id], latest: push_day}
    columns:
      - name: customer_id
        description: The customer.
      - name: delivery_id
        description: The mail's number in the ledger.
      - name: push_id
        description: The push that it was part of.
      - name: environment
        description: >-
          `prod`, or `prepub` for a rehearsal.
      - name: kind
        description: The kind of mail.
      - name: experiment
        description: The experiment that was running, if any.
      - name: variant
        description: The customer's variant of that experiment.
      - name: push_day
        description: The day of the push, on the shop's clock.
      - name: status
        description: What became of the mail, as the ledger says.
      - name: may_have_arrived
        description: Whether the mail was sent, or is in doubt.
      - name: is_tracked
        description: Whether the mail's links count clicks.
      - name: sent_at
        description: When the mail was handed to the relay.
      - name: seal
        description: Changes when this part of the ledger does, so that only such parts are read again.
      - name: is_timely
        description: The mail started no cooldown.

  - name: picks_by_customer
    description: One row per pick that its reader may have had, kept in the customers' order.
    tests:
      - grain: {columns: [environment, customer_id, item_id, delivery_id, position], latest: push_day}
    columns:
      - name: environment
        description: >-
          `prod`, or `prepub` for a rehearsal.
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The item.
      - name: delivery_id
        description: The mail's number in the ledger.
      - name: position
        description: The pick's place in the mail, from 1.
      - name: push_day
        description: The day of the push, on the shop's clock.
      - name: is_reorder
        description: Whether the pick was a reminder to buy again.
      - name: seal
        description: Changes when this part of the ledger does, so that only such parts are read again.

  - name: mail_counts
    description: Production's deliveries and picks, counted by page, day, kind, segment, status and reason.
    tests:
      - grain: {columns: [seal, push_day, kind, segment, status, reason_kind]}
    columns:
      - name: seal
        description: Changes when this part of the ledger does, so that only such parts are read again.
      - name: push_day
        description: The day of the push, on the shop's clock.
      - name: kind
        description: The kind of mail.
      - name: segment
        description: The customer's segment when the mail went.
      - name: status
        description: What became of the mail, as the ledger says.
      - name: reason_kind
        description: Which reason is given for the pick.
      - name: deliveries
        description: How many mails. Each counts under the reason of its first pick.
      - name: tracked
        description: How many of those count clicks.
      - name: picks
        description: How many picks may have arrived.

  - name: mail_clicks
    description: >-
      One row per clicked pick. `clicked_at` is the first click by a person, and null if only a scanner came.
    tests:
      - grain: {columns: [delivery_id, position]}
    columns:
      - name: delivery_id
        description: The mail's number in the ledger.
      - name: position
        description: The pick's place in the mail, from 1.
      - name: was_scanned
        description: Whether a security scanner followed the link.
      - name: clicked_at
        description: The first click by a person.
      - name: environment
        description: >-
          `prod`, or `prepub` for a rehearsal.
      - name: customer_id
        description: The customer.
      - name: push_day
        description: The day of the push, on the shop's clock.
      - name: kind
        description: The kind of mail.
      - name: segment
        description: The customer's segment when the mail went.
      - name: item_id
        description: The item.
      - name: reason_kind
        description: Which reason is given for the pick.
      - name: seal
        description: Changes when this part of the ledger does, so that only such parts are read again.

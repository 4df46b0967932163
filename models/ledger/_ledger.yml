version: 2

# What the sender has recorded, under the shop's own ids.
models:
  - name: customer_deliveries
    description: One row per attempt to mail a customer, or to hold them out. Times are on the shop's clock.
    columns:
      - name: delivery_id
        description: The mail's number in the ledger.
      - name: page
        description: The part of the ledger that it is kept in.
      - name: push_id
        description: The push that it was part of.
      - name: environment
        description: >-
          `prod`, or `prepub` for a rehearsal.
      - name: customer_id
        description: The customer.
      - name: segment
        description: The customer's segment when the mail went.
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
      - name: reading
        description: Changes with the way the ledger is read, so that such a change reads all of it again.
      - name: is_timely
        description: The mail started no cooldown.

  - name: delivery_picks
    description: One row per delivery and position.
    columns:
      - name: delivery_id
        description: The mail's number in the ledger.
      - name: position
        description: The pick's place in the mail, from 1.
      - name: item_id
        description: The item.
      - name: reason_kind
        description: Which reason is given for the pick.
      - name: has_link
        description: Whether the pick had a link in the mail.
      - name: reading
        description: Changes with the way the ledger is read, so that such a change reads all of it again.

  - name: ledger_position
    description: One row, with the last delivery that the quotas have counted.
    tests: [one_row]

  - name: customer_turns
    description: One row per customer whom a push has reached, with the days on which it last did.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - name: customer_id
        description: The customer.
      - name: last_mailed_on
        description: The day of their last mail in production, whatever became of it.
      - name: cooldown_began_on
        description: The last day on which a mail was sent to them, or they were held out.
      - name: last_rehearsed_on
        description: The day of their last rehearsal.

  - name: paused_customers
    description: One row per customer who has asked for a pause, or at whose address somebody has, while it lasts.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - name: customer_id
        description: The customer.
      - name: pause_ends_on
        description: The day on which the pause ends.

  - name: mailed_picks
    description: One row per pick that its reader may have had. It `is_recent` within `repeat_after_days`, or a year if that is unset.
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
      - name: is_recent
        description: Whether it was mailed within `repeat_after_days`, or a year if that is unset.

  - name: inherited_turns
    description: The rows of `turns_by_customer` that count for a person, and stand under another id.
    columns:
      - name: customer_id
        description: The customer.
      - name: delivery_id
        description: The mail's number in the ledger.
      - name: environment
        description: >-
          `prod`, or `prepub` for a rehearsal.
      - name: kind
        description: The kind of mail.
      - name: push_day
        description: The day of the push, on the shop's clock.
      - name: status
        description: What became of the mail, as the ledger says.
      - name: may_have_arrived
        description: Whether the mail was sent, or is in doubt.
      - name: sent_at
        description: When the mail was handed to the relay.
      - name: is_timely
        description: The mail started no cooldown.

  - name: inherited_picks
    description: The same of `mailed_picks`.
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
      - name: is_recent
        description: Whether it was mailed within `repeat_after_days`, or a year if that is unset.

  - name: ledger_pages
    description: >-
      One row per page of the ledger. Its `seal` changes with the page, and with the way that the views read it.
    tests:
      - grain: {columns: [page]}

  - name: clicked_pages
    description: One row per page of the ledger that has drawn a click, with a `seal` that each new click changes too.
    tests:
      - grain: {columns: [page]}

  - name: suppression_causes
    description: One row per customer and entry of the ledger that keeps mail from them, with whether they have signed up since.

  - name: suppressed_customers
    description: One row per customer who must not be mailed, for the shop to read.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - {name: customer_id, description: The shop's id.}
      - {name: cause, description: "The first of unsubscribe, complaint, bounce, manual and import; or forgotten."}
      - {name: suppressed_at, description: "Since when, on the shop's clock."}

  - name: mailed_kinds
    description: One row per customer and kind of mail, other than `picks`, with the day on which they last had it.
    tests:
      - grain: {columns: [customer_id, kind]}
    columns:
      - name: customer_id
        description: The id that the person goes by.
      - name: kind
        description: Such as `welcome`.
      - name: last_mailed_on
        description: The day of their last mail of that kind.

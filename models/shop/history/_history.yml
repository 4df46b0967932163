version: 2

# Each build compares the shop's lines with the history as the last build left it, and then writes the differences.
models:
  - name: shown_purchases
    description: One row per line that the shop shows now, in the history's columns and types.

  - name: changed_purchases
    description: >-
      One row per line that is new, corrected, cancelled or back since the last build. It `has_arrived` if it is new or
      was withdrawn. The first build has none.
    tests:
      - grain: {columns: [purchase_id]}

  - name: vanished_purchases
    description: One row per line that counts and has no verdict, and that the shop no longer shows.
    tests:
      - grain: {columns: [purchase_id]}

  - name: purge_edge
    description: One row, with the time through which vanished lines are taken for purged. Null if none is.
    tests: [one_row]

  - name: replaced_purchases
    description: One row per line that has gone, and for which the shop now shows another.
    tests:
      - grain: {columns: [purchase_id]}

  - name: lost_latest_orders
    description: >-
      One row if the shop no longer shows its latest orders, and otherwise none. A row stops the build before the history
      is changed.
    tests:
      - grain: {columns: [lost_from]}

  - name: purchase_verdicts
    description: One row per line that this build finds `purged` or `withdrawn`.
    tests:
      - grain: {columns: [purchase_id]}

  - name: customer_consumption_history
    description: >-
      One row per purchase line ever seen. It takes new, back-dated and corrected rows, ignores `--full-refresh`, and
      holds no name or address. Back it up.
    tests:
      - grain: {columns: [purchase_id]}
    columns:
      - name: purchase_id
        description: The line's id in the shop.
      - name: order_id
        description: Its order.
      - name: customer_id
        description: Who bought. Null for a guest.
      - name: item_id
        description: What they bought.
      - name: purchased_at
        description: On the shop's clock.
      - name: quantity
        description: Negative for a return.
      - name: amount
        description: What the whole line came to. Negative for a refund.
      - name: payment_count
        description: How many payments the amount sums, if the shop says.
      - name: shop
        description: The name of the shop that the line came from, so that two shops are never mixed.
      - name: verdict
        description: >-
          Null for an ordinary line. A `purged` line has gone with the old end of the shop's table, and still counts. A
          `withdrawn` line has gone from among others, and a `cancelled` one is marked so; neither counts.
      - name: variant_id
        description: Which variant of the item it was, if the shop says.
      - name: is_open
        description: It was not yet paid when the shop last showed it. Null counts as no, in this column and the next two.
      - name: is_automatic
        description: It is a subscription's renewal.
      - name: is_subscribed
        description: The customer gets the item by subscription.
      - name: counted_since
        description: >-
          The number of the build that took it in, or null for the first. A push takes it for new until the marts have
          been built as late.

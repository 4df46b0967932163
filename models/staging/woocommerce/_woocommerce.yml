version: 2

# docs/woocommerce.md explains the mapping. Views are read again by each push; tables hold what a build has read once.
sources:
  - name: woocommerce
    database: ""
    schema: "{{ var('shop_schema', none) or 'shop' }}"
    meta: {needs: mysql, known_by: woocommerce_order_itemmeta}
    tables:
      - name: mailpoet_segments
      - name: mailpoet_subscriber_segment
      - name: mailpoet_subscribers
      - name: options
      - name: postmeta
      - name: posts
      - name: term_relationships
      - name: term_taxonomy
      - name: terms
      - name: tinvwl_items
        description: The wish lists of TI WooCommerce Wishlist, if the shop has it.
      - name: usermeta
      - name: users
      - name: wc_order_addresses
      - name: wc_order_operational_data
        description: How each order was made and when it was paid, under HPOS.
      - name: wc_orders
      - name: wc_orders_meta
      - name: woocommerce_order_itemmeta
      - name: woocommerce_order_items
      - name: woocommerce_sessions
        description: Each visitor's cart, in PHP's serialized text. An account's is kept under its id.
      - name: woocommerce_tax_rate_locations
      - name: woocommerce_tax_rates
      - name: yith_wcwl
        description: The wish lists of YITH WooCommerce Wishlist, if the shop has it.

models:
  - name: stg_woocommerce__settings
    description: One row, with the options of WordPress and WooCommerce that the other models need.
    config: &when_chosen
      enabled: "{{ (var('shop', none) == 'woocommerce') | as_bool }}"
    tests:
      - one_row

  - name: stg_woocommerce__problems
    description: One row for each thing about this shop that the mapping would get wrong. Any row stops the build.
    config: *when_chosen
    tests:
      - no_problems

  - name: stg_woocommerce__consent
    description: One row per address that has agreed to be mailed. Edit this model if your consent is not in MailPoet.
    config: *when_chosen

  - name: stg_woocommerce__guests
    description: One row per address that has ordered and has no account, with its latest order.
    config: *when_chosen
    tests:
      - grain: {columns: [customer_id]}

  - name: stg_woocommerce__customers
    description: One row per account, guest, and subscriber who is neither.
    config: *when_chosen

  - name: stg_woocommerce__stored_orders
    description: >-
      One row per order, refund or subscription, from whichever storage the shop uses. Its `payment` is `paid`, `open`,
      or `void` for all that is no sale.
    config: *when_chosen

  - name: stg_woocommerce__order_owners
    description: One row per order, with its billing address and the customer whom it belongs to.
    config: *when_chosen

  - name: stg_woocommerce__order_totals
    description: One row per order or refund, with its currency, its total and any rate that a plugin has kept.
    config: *when_chosen

  - name: stg_woocommerce__orders
    description: One row per order, refund or subscription, as at this build.
    config: *when_chosen
    tests:
      - grain: {columns: [order_id]}

  - name: stg_woocommerce__order_lines
    description: One row per product line of an order, a refund or a subscription, without tax, in the shop's currency.
    config: *when_chosen
    tests:
      - grain: {columns: [purchase_id]}

  - name: stg_woocommerce__money_refunds
    description: One row per order that has had money back beyond the refunds of its lines.
    config: *when_chosen
    tests:
      - grain: {columns: [order_id]}

  - name: stg_woocommerce__purchases
    description: One row per order line, refund line, and order that has had further money back.
    config: *when_chosen
    tests:
      - grain: {columns: [purchase_id]}

  - name: stg_woocommerce__live_purchases
    description: One row per line of a paid or open order that the last build did not count.
    config: *when_chosen

  - name: stg_woocommerce__products
    description: One row per product or variation, with what WooCommerce keeps about it.
    config: *when_chosen

  - name: stg_woocommerce__tax_factors
    description: One row per tax class, with what turns a price as entered into the price that a visitor sees.
    config: *when_chosen
    tests:
      - grain: {columns: [tax_class]}

  - name: stg_woocommerce__prices
    description: One row per simple product or variation whose price a visitor is shown, with that price.
    config: *when_chosen

  - name: stg_woocommerce__variants
    description: One row per variation whose price a visitor is shown.
    config: *when_chosen

  - name: stg_woocommerce__items
    description: One row per product, as a visitor who is not logged in sees it.
    config: *when_chosen

  - name: stg_woocommerce__categories
    description: One row per product category, other than the one for products that have none.
    config: *when_chosen

  - name: stg_woocommerce__item_categories
    description: One row per product and category that it is assigned to.
    config: *when_chosen

  # These say in their own files when they are on.
  - name: stg_woocommerce__checkouts
    description: >-
      Each order with its times, and whether it is a checkout that the customer has not finished. Meta that a plugin has
      written twice repeats a row.

  - name: stg_woocommerce__sessions
    description: One row per account that has a session, with the earliest and the latest time of its last visit.

  - name: stg_woocommerce__account_carts
    description: One row per line of an account's cart, in its session and again in the copy that outlasts it.

  - name: stg_woocommerce__carts
    description: >-
      One row per line of each customer's latest cart, unless an order has followed it. It reaches back to a week before
      the build, and a push reads it anew.

  - name: stg_woocommerce__wishes
    description: >-
      One row per customer, variant and time, from wish lists, the carts that accounts keep, and the unfinished
      checkouts of the last 90 days.

  - name: stg_woocommerce__stock
    description: >-
      One row per variant whose quantity limits its sales, and one with no variant for each product of which that is
      true as a whole.

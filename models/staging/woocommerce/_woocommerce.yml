version: 2

# docs/woocommerce.md explains the mapping. Views are read again by each push; tables hold what a build has read once.
sources:
  - name: woocommerce
    database: "{{ target.database or '' }}"
    schema: "{{ var('shop_schema', none) or 'shop' }}"
    # Every install has the table `known_by`, which shows the prefix. `address` is where a table has a customer's.
    # A copy on DuckDB takes the columns that this folder's models name, and the rows whose `keyed_by` they name.
    # Where a column holds more than they need, `copied_as` is the part that is kept, in DuckDB's SQL.
    # `local_times` are timestamps that hold no instant. They are copied as the server shows them to the site.
    meta: {known_by: woocommerce_order_itemmeta}
    tables:
      - name: fc_lists
      - name: fc_subscriber_pivot
      - name: fc_subscribers
        description: FluentCRM's contacts, if the shop has it.
        meta: {local_times: [created_at, updated_at]}
      - name: icl_translations
        description: Which posts and terms WPML has made from which.
      - name: mailpoet_segments
      - name: mailpoet_subscriber_segment
      - name: mailpoet_subscribers
      - name: newsletter
        description: The subscribers of the plugin Newsletter, if the shop has it.
      - name: newsletter_user_logs
      - name: options
        meta: {keyed_by: option_name}
      - name: postmeta
        meta: {keyed_by: meta_key, address: case when meta_key = '_billing_email' then meta_value end}
      - name: posts
        meta:
          keyed_by: post_type
          copied_as:
            post_password: case when post_password = '' then '' else 'hidden' end
            # An order's is the customer's note.
            post_excerpt: case when post_type like 'product%' then post_excerpt else '' end
      - name: term_relationships
      - name: term_taxonomy
      - name: terms
      - name: tinvwl_items
        description: The wish lists of TI WooCommerce Wishlist, if the shop has it.
      - name: usermeta
        meta: {keyed_by: meta_key}
      - name: users
        meta: {address: user_email}
      - name: wc_order_addresses
      - name: wc_order_operational_data
        description: How each order was made and when it was paid, under HPOS.
      - name: wc_orders
        meta: {address: billing_email}
      - name: wc_orders_meta
        meta: {keyed_by: meta_key}
      - name: woocommerce_order_itemmeta
        meta: {keyed_by: meta_key}
      - name: woocommerce_order_items
      - name: woocommerce_sessions
        description: Each visitor's cart, in PHP's serialized text. An account's is kept under its id.
        meta:
          copied_as:
            # A guest's key is part of their cookie.
            session_key: regexp_extract(session_key, '^[0-9]{1,15}$')
            # Beside the cart stand a street address and a telephone number. The cart begins with its length.
            session_value: >-
              left(
                regexp_extract(session_value, '(?s)s:4:"cart";s:[0-9]+:"a:.*'),
                25 + try_cast(regexp_extract(session_value, 's:4:"cart";s:([0-9]+):"a:', 1) as integer)
              )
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
    description: One row per address that has agreed to be mailed. Edit this model if your consent is in another plugin.
    config: *when_chosen

  - name: stg_woocommerce__lists
    description: One row per list that counts, in the plugin that keeps the shop's consent.
    config: *when_chosen

  - name: stg_woocommerce__mailpoet
    description: One row per subscriber in MailPoet. It is read only if that is the plugin in use.
    config: &plugin
      <<: *when_chosen
      materialized: ephemeral

  - name: stg_woocommerce__newsletter
    description: The same for the plugin Newsletter.
    config: *plugin

  - name: stg_woocommerce__fluentcrm
    description: The same for FluentCRM.
    config: *plugin

  - name: stg_woocommerce__consent_records
    description: One row per record in the plugin that says yes, with the one field that would say no.

  - name: stg_woocommerce__closure
    description: One row while the shop is closed to visitors.
    config: *when_chosen

  - name: stg_woocommerce__pictures
    description: One row per picture of a product, in a size that suits a mail.
    config: *when_chosen

  - name: stg_woocommerce__object_languages
    description: One row per post or term to which Polylang or WPML has given a language.
    config: *when_chosen

  - name: stg_woocommerce__translations
    description: One row per product, variation and category that has a language, with the original that it stands for.
    config: *when_chosen
    tests:
      - grain: {columns: [kind, translated_id]}

  - name: stg_woocommerce__customer_languages
    description: One row per customer, with the language of their latest order that has one.
    config: *when_chosen
    tests:
      - grain: {columns: [customer_id]}

  - name: stg_woocommerce__item_texts
    description: One row per published translation of a product.
    config: *when_chosen

  - name: stg_woocommerce__category_texts
    description: One row per translation of a category.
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

version: 2

# docs/shopify.md explains the mapping. `sender load` takes the columns below from Shopify's exports, and no others.
# `sender pull` fills the same tables, and also the columns that are marked `pulled`.
sources:
  - name: shopify
    database: "{{ target.database or '' }}"
    schema: "{{ var('shop_schema', none) or 'shop' }}"
    tables:
      - name: shopify_customers
        description: The export of all customers.
        meta: {loaded: true, lists: [customer_id, email], grows_old: true, address: email}
        columns:
          - {name: customer_id, data_type: id, meta: {optional: true}}
          - {name: first_name, data_type: label}
          - {name: last_name, data_type: label}
          - {name: email, data_type: label}
          - {name: accepts_email_marketing, data_type: boolean, meta: {also: [Accepts Marketing]}}
          - {name: tags, data_type: text, meta: {optional: true}}
          - {name: total_orders, data_type: decimal, meta: {optional: true}}
          - {name: locale, data_type: label, meta: {pulled: true}}
          - {name: marketing_state, data_type: label, meta: {pulled: true}}
          - {name: marketing_updated_at, data_type: timestamp, meta: {pulled: true}}
          - {name: created_at, data_type: timestamp, meta: {pulled: true}}

      - name: shopify_products
        description: The export of all products. It has a row per variant, and further rows for pictures.
        meta: {loaded: true, lists: [handle], grows_old: true}
        columns:
          - {name: handle, data_type: label, meta: {also: [URL handle], needs_value: true}}
          - {name: title, data_type: label}
          - {name: body_html, data_type: text, meta: {also: [Description], optional: true}}
          - {name: vendor, data_type: label, meta: {optional: true}}
          - {name: type, data_type: label, meta: {optional: true}}
          - {name: product_category, data_type: label, meta: {optional: true}}
          - {name: tags, data_type: text, meta: {optional: true}}
          - {name: published, data_type: boolean, meta: {also: [Published on online store]}}
          - {name: status, data_type: label, meta: {optional: true}}
          - {name: option1_value, data_type: label, meta: {optional: true}}
          - {name: option2_value, data_type: label, meta: {optional: true}}
          - {name: option3_value, data_type: label, meta: {optional: true}}
          - {name: variant_sku, data_type: label, meta: {also: [SKU], optional: true}}
          - {name: variant_inventory_tracker, data_type: label, meta: {also: [Inventory tracker]}}
          - {name: variant_inventory_qty, data_type: decimal, meta: {also: [Inventory quantity], optional: true}}
          - {name: variant_inventory_policy, data_type: label, meta: {also: [Continue selling when out of stock]}}
          - {name: variant_price, data_type: decimal, meta: {also: [Price]}}
          - {name: variant_compare_at_price, data_type: decimal, meta: {also: [Compare-at price], optional: true}}
          - {name: variant_requires_shipping, data_type: boolean, meta: {also: [Requires shipping], optional: true}}
          - {name: gift_card, data_type: boolean, meta: {optional: true}}
          - {name: unit_price_total_measure, data_type: decimal, meta: {optional: true}}
          - {name: unit_price_total_measure_unit, data_type: label, meta: {optional: true}}
          - {name: unit_price_base_measure, data_type: decimal, meta: {optional: true}}
          - {name: unit_price_base_measure_unit, data_type: label, meta: {optional: true}}
          - {name: image_src, data_type: text, meta: {also: [Product image URL], optional: true}}
          - {name: image_position, data_type: decimal, meta: {optional: true}}
          - {name: product_id, data_type: label, meta: {pulled: true}}
          - {name: variant_number, data_type: label, meta: {pulled: true}}
          - {name: published_at, data_type: timestamp, meta: {pulled: true}}

      - name: shopify_inventory
        description: The export of inventory, a row per variant and location. Only a shop with several locations needs it.
        meta: {loaded: true, lists: [handle], grows_old: true}
        columns:
          - {name: handle, data_type: label, meta: {also: [URL handle], needs_value: true}}
          - {name: option1_value, data_type: label, meta: {optional: true}}
          - {name: option2_value, data_type: label, meta: {optional: true}}
          - {name: option3_value, data_type: label, meta: {optional: true}}
          - {name: sku, data_type: label, meta: {optional: true}}
          - {name: location, data_type: label}
          - {name: available, data_type: decimal, meta: {also: [Available (not editable)], blanks: [not stocked]}}

      - name: shopify_orders
        description: The exports of orders, a row per line. A load replaces the orders that it has, and keeps all others.
        # Two orders can have one name. Only an order's first row has its id, which a load copies to the others.
        meta: {loaded: true, merged_by: name, told_apart_by: id, headed_by: financial_status}
        columns:
          - {name: name, data_type: id, meta: {needs_value: true}}
          - {name: id, data_type: label, meta: {optional: true}}
          - {name: email, data_type: label}
          - {name: financial_status, data_type: label}
          - {name: fulfillment_status, data_type: label, meta: {optional: true}}
          - {name: payment_method, data_type: label, meta: {optional: true}}
          - {name: source, data_type: label, meta: {optional: true}}
          - {name: tags, data_type: text, meta: {optional: true}}
          - {name: currency, data_type: label}
          - {name: subtotal, data_type: decimal}
          - {name: created_at, data_type: timestamp}
          - {name: cancelled_at, data_type: timestamp}
          - {name: refunded_amount, data_type: decimal}
          - {name: lineitem_quantity, data_type: decimal}
          - {name: lineitem_name, data_type: label}
          - {name: lineitem_price, data_type: decimal}
          - {name: lineitem_sku, data_type: label, meta: {optional: true}}
          - {name: lineitem_discount, data_type: decimal, meta: {optional: true}}
          - {name: customer_id, data_type: label, meta: {pulled: true}}
          - {name: is_test, data_type: boolean, meta: {pulled: true}}
          - {name: lineitem_product_id, data_type: label, meta: {pulled: true}}

      - name: shopify_checkouts
        description: The exports of abandoned checkouts, a row per line. A load keeps those that it does not have. Optional.
        meta: {loaded: true, merged_by: name}
        columns:
          - {name: name, data_type: id, meta: {needs_value: true}}
          - {name: email, data_type: label}
          - {name: created_at, data_type: timestamp}
          - {name: lineitem_name, data_type: label}
          - {name: lineitem_sku, data_type: label, meta: {optional: true}}
          - {name: id, data_type: label, meta: {pulled: true}}
          - {name: url, data_type: text, meta: {pulled: true}}

      - name: shopify_translations
        description: From `sender pull`, a row per product and further language.
        meta: {pulled: true}
        columns:
          - {name: product_id, data_type: label}
          - {name: locale, data_type: label}
          - {name: title, data_type: label}
          - {name: body_html, data_type: text}
          - {name: product_type, data_type: label}
          - {name: path, data_type: label, description: "Such as /de/products, if the shop's own domain has the language."}
          - {name: handle, data_type: label}

      - name: shopify_shop
        description: From `sender pull`, one row about the shop and the pull itself.
        meta: {pulled: true}
        columns:
          - {name: store, data_type: label}
          - {name: url, data_type: label}
          - {name: timezone, data_type: label}
          - {name: language, data_type: label}
          - {name: currency, data_type: label}
          - {name: has_password, data_type: boolean}
          - {name: began_at, data_type: label, description: "When the pull began, in UTC."}
          - {name: times_are_in, data_type: label, description: The zone of the other tables' times.}

models:
  - name: stg_shopify__settings
    description: One row. The exports tell the currency alone, and the API the rest.
    config: &when_chosen
      enabled: "{{ (var('shop', none) == 'shopify') | as_bool }}"
    tests:
      - one_row

  - name: stg_shopify__problems
    description: One row for each thing about these exports that the mapping would get wrong. Any row stops the build.
    config: *when_chosen
    tests:
      - no_problems

  - name: stg_shopify__customers
    description: One row per customer who has an id or an address.
    config: *when_chosen

  - name: stg_shopify__products
    description: One row per product, with what its first row says.
    config: *when_chosen

  - name: stg_shopify__variants
    description: One row per variant, with the name under which it stands in an order, and any quantity that limits it.
    config: *when_chosen

  - name: stg_shopify__items
    description: One row per product, with the price of its cheapest variant.
    config: *when_chosen

  - name: stg_shopify__categories
    description: One row per type of product.
    config: *when_chosen

  - name: stg_shopify__item_categories
    description: One row per product that has a type.
    config: *when_chosen

  - name: stg_shopify__order_rows
    description: One row per row of the orders' exports, with an id for its order.
    config: *when_chosen

  - name: stg_shopify__orders
    description: One row per order, with what its first row says.
    config: *when_chosen

  - name: stg_shopify__line_products
    description: One row per name and SKU in the orders or checkouts that can be traced to one product, with its variant.
    config: *when_chosen

  - name: stg_shopify__order_lines
    description: One row per order line, after discounts.
    config: *when_chosen

  - name: stg_shopify__purchases
    description: One row per order line, and another for each order that has had money back.
    config: *when_chosen
    tests:
      - grain: {columns: [purchase_id]}

  - name: stg_shopify__live_purchases
    description: One row per order line, as the exports have it now.
    config: *when_chosen

  # These say in their own files when they are on.
  - name: stg_shopify__consent_records
    description: One row per customer who is subscribed, with the id by which the API unsubscribes them.

  - name: stg_shopify__closure
    description: One row if the store asked for a password at the last pull.

  - name: stg_shopify__item_texts
    description: One row per product and further language.

  - name: stg_shopify__category_texts
    description: One row per type of product and further language.

  - name: stg_shopify__checkout_rows
    description: One row per row of the exports of abandoned checkouts.

  - name: stg_shopify__checkout_lines
    description: One row per line of a customer's abandoned checkout of the last 90 days, with any product it fits.

  - name: stg_shopify__carts
    description: >-
      One row per line of each customer's latest cart, unless an order has followed it. It reaches back to a week before
      the build, and a push reads it anew.

  - name: stg_shopify__wishes
    description: One row per customer, variant and time, from the abandoned checkouts of the last 90 days.

  - name: stg_shopify__stock
    description: >-
      One row per variant whose quantity limits its sales, and one with no variant for each product of which that is
      true as a whole.

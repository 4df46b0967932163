version: 2

models:
  - name: shop_customers
    description: One row per customer as at this build. It holds a hash of the address, not the address.
    tests:
      - grain: {columns: [customer_id]}

  - name: shop_phrases
    description: One row per language and phrase of the seed `phrases` that has a text.
    tests:
      - grain: {columns: [language, phrase]}

  - name: shop_languages
    description: One row per language that has phrases, and whether it is the shop's own.
    tests:
      - grain: {columns: [language]}

  - name: item_category_lineage
    description: One row per item and category that it stands in or beneath. The conditions in the vars go by it.
    tests:
      - grain: {columns: [item_id, category]}

  - name: counted_purchases
    description: >-
      One row per line of the history that is neither withdrawn nor cancelled, under the id that its buyer goes by now.
      An open line has the amount 0.

  - name: item_sales_habits
    description: One row per item among the latest sales, with how it sits in its orders.
    tests:
      - grain: {columns: [item_id]}

  - name: items_set_aside
    description: One row per item that is never offered, though it may be in stock, and why.
    tests:
      - grain: {columns: [item_id]}
    columns:
      - {name: item_id, description: The shop's id.}
      - {name: title, description: The item's name.}
      - {name: reason, description: "Why, in words."}
      - {name: is_merchandise, description: "False for a fee, a tip, a gift card or a free gift, which shape nobody's taste."}

  - name: shop_items
    description: >-
      One row per item as at this build. Variants share a `product_key`, which is the lowest of their ids. An item that
      is set aside is not available.
    tests:
      - grain: {columns: [item_id]}
    columns:
      - name: item_id
        description: The item.
      - name: title
        description: Its name.
      - name: is_available
        description: Whether it can be bought, and is merchandise.
      - name: product_key
        description: The lowest id among the variants of its product.
      - name: is_private
        description: Whether `private_items` covers it or another of its variants.
      - name: brand
        description: Who makes it, or null.
      - name: added_at
        description: When it was added to the shop, or null.

  - name: item_variants
    description: One row per item that is one of several variants, with the variant that stands for them all.
    tests:
      - grain: {columns: [item_id]}

  - name: shop_categories
    description: One row per category, numbered by the alphabet. It is private if half of its items are.
    tests:
      - grain: {columns: [category]}

  - name: shop_item_categories
    description: One row per item and category.
    tests:
      - grain: {columns: [item_id, category_number]}

  - name: item_refunds
    description: One row per sale of which later refunds of the same item, to the same customer, take something back.
    tests:
      - grain: {columns: [purchase_id]}

  - name: refunded_purchases
    description: One row per sale that is refunded in part or whole, by its item or with its whole order.
    tests:
      - grain: {columns: [purchase_id]}

  - name: customer_consumption
    description: >-
      One row per purchase line that counts, with the customer's name and the item's title as at this build.
    columns:
      - name: purchase_id
        description: The line's id in the shop.
      - name: order_id
        description: Its order.
      - name: customer_id
        description: Who bought, by the id that they go by now. Null for a guest.
      - name: item_id
        description: What they bought.
      - name: purchased_at
        description: On the shop's clock.
      - name: quantity
        description: Negative for a return.
      - name: amount
        description: What the whole line came to. Negative for a refund, and 0 while it is open.
      - name: variant_id
        description: Which variant of the item it was, if the shop says.
      - name: is_open
        description: It is not yet paid.
      - name: is_automatic
        description: It is a subscription's renewal.
      - name: is_subscribed
        description: It is a renewal, or the start of a subscription.
      - name: lead_item_id
        description: The variant that stands for the item's product, or the item itself if it has no variants.
      - name: customer_name
        description: As at this build.
      - name: title
        description: The item's, as at this build.
      - name: refunded_amount
        description: How much of a sale's amount has been paid back. The refunds themselves are lines of their own.
      - name: is_purchase
        description: >-
          The line is a sale that the customer has kept, at least in part. Only these show taste or an order.

  - name: load_dating
    description: >-
      One row, with the time in UTC of the first build that knew the age of loaded tables. A table that 0.3.0 loaded has
      no date of its own, and counts from then.
    tests: [one_row]

  - name: shop_clock
    description: One row, with the latest purchase that is not in the future. Recency and trend count from it.
    tests: [one_row]
    columns:
      - name: latest_purchase_at
        description: The time of that purchase, or the present in a shop that has none.

  - name: days_off
    description: >-
      One row per day on which a push sends nothing, by the var `days_without_mail`. It reaches from the earliest period
      that the report shows of a traffic task to 400 days ahead.
    tests:
      - grain: {columns: [calendar_day]}
    columns:
      - name: calendar_day
        description: In the shop's timezone.

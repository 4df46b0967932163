version: 2

# Only what would make results wrong stops the build. The rest is handled, at most with a warning.
models:
  - name: input_customers
    description: One row per customer, with any more columns that the shop has. A forgotten customer is blank.
    columns:
      - name: customer_id
        description: A whole number, or text of at most 64 characters.
        tests:
          - unique
          - not_null
          - short_id
      - name: name
        description: How the mail addresses them.
      - name: email
        description: Where their mail goes.
      - name: first_name
        description: Optional. How the mail greets them.
      - name: language
        description: Optional. The code of the language that they read, such as `de`.
      - name: is_active
        description: May be mailed. Null, which counts as no, where the shop's value is not a yes or a no.
        tests:
          - filled: {key: customer_id, config: {severity: warn}}

  - name: input_items
    description: One row per item, with any more columns that the shop has.
    columns:
      - name: item_id
        description: A whole number, or text of at most 64 characters.
        tests:
          - unique
          - not_null
          - short_id
      - name: title
        description: The item's name.
      - name: description
        description: Optional. A few sentences about it.
      - name: price
        description: Optional. What it costs now, in the shop's currency.
      - name: regular_price
        description: Optional. What it costs when it is not on sale.
      - name: product_id
        description: Optional. Items that share it are variants of one product, such as its sizes.
      - name: url
        description: Optional. Its page in the shop.
      - name: image_url
        description: Optional. Its picture.
      - name: is_available
        description: May be offered. Null counts as no, and so does a missing title.
        tests:
          - filled: {key: item_id, config: {severity: warn}}

  - name: input_items_prepub
    description: One row per item of the pre-release environment, which are production's unless it has its own.
    columns:
      - name: item_id
        description: Of the same kind as production's. The other columns are as in `input_items`.
        tests:
          - unique
          - filled: {key: title}

  - name: input_item_categories
    description: One row per item and category. An item has none, one or many.
    tests:
      - grain: {columns: [item_id, category]}
    columns:
      - name: item_id
        description: The item. One that `input_items` lacks is often the same id written another way.
        tests:
          - relationships: {to: "ref('input_items')", field: item_id, config: {severity: warn}}
      - name: category
        description: Its name, without padding. Case matters.

  - name: input_purchases
    description: One row per purchase line. With no customer it is a guest's; with a negative amount or quantity, a refund.
    columns:
      - name: purchase_id
        description: The line's own id, which stays the same from one build to the next.
        tests:
          - unique
          - short_id
          - filled: {key: "order_id, customer_id, item_id"}
      - name: order_id
        description: Lines that share it are one order. A line without one is an order of its own.
        tests:
          - short_id
      - name: customer_id
        description: Who bought. Null for a guest.
      - name: item_id
        description: What they bought. It need not be in `input_items` any more.
      - name: purchased_at
        description: On the shop's clock. Null where the shop's value is no time, such as 0000-00-00.
        tests:
          - filled: {key: purchase_id, config: {where: not is_cancelled}}
      - name: quantity
        description: How many, or 1 if the shop does not say. Negative for a return.
      - name: amount
        description: What the whole line came to. Negative for a refund.
      - name: payment_count
        description: Optional. How many payments the amount sums, so that a purged one is not taken for a correction.
      - name: is_cancelled
        description: Optional. A cancelled line counts for nothing. Null where the shop's value is not a yes or a no.
        tests:
          - filled: {key: purchase_id}

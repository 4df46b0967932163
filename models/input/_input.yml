version: 2

# Only what would make results wrong stops the build. The rest is handled, at most with a warning.
models:
  - name: input_customers
    description: >-
      One row per customer, with any more columns that the shop has. Of those, the models read `is_guest`,
      `order_count`, `signed_up_at`, `consented_at` and `consent_changed_at`. A forgotten customer is blank.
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
      - name: may_track
        description: Optional. Whether their clicks may be recorded. Where it is empty, the var `track_clicks` decides.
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
      - name: has_price_range
        description: Optional. The price is the lowest of several, so the mail says "from".
      - name: price_note
        description: Optional. Text that stands beside the price, such as a unit price.
      - name: is_merchandise
        description: Optional. False for a fee, a tip, a gift card or a free gift. Null leaves it to `items_set_aside`.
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
      - name: brand
        description: Who makes it, or null.
      - name: added_at
        description: When it was added to the shop, or null.

  - name: input_item_texts
    description: One row per translation of an item, from the table `item_texts` and from the platform.
    columns:
      - {name: item_id, description: The item.}
      - {name: language, description: "A code such as `de` or `pt-br`."}
      - {name: title, description: "Its name in that language, or null."}
      - {name: description, description: "Its description, or null."}
      - {name: url, description: "Its page, or null."}
      - {name: category, description: "The name of its one category, or null."}
      - {name: precedence, description: The lower goes first. The table goes before the platform.}

  - name: input_category_texts
    description: One row per translation that the shop gives for a category. There may be several.
    columns:
      - {name: category, description: As in `input_item_categories`.}
      - {name: language, description: As in `input_item_texts`.}
      - {name: title, description: Its name in that language.}
      - {name: precedence, description: The lower goes first.}

  - name: input_items_prepub
    description: One row per item of the pre-release environment, which are production's unless it has its own.
    columns:
      - name: item_id
        description: Of the same kind as production's.
        tests:
          - unique
          - filled: {key: title}
      - name: title
        description: As in `input_items`.
      - name: description
        description: As in `input_items`.
      - name: price
        description: As in `input_items`.
      - name: regular_price
        description: As in `input_items`.
      - name: has_price_range
        description: As in `input_items`.
      - name: price_note
        description: As in `input_items`.
      - name: is_merchandise
        description: As in `input_items`.
      - name: product_id
        description: As in `input_items`.
      - name: url
        description: As in `input_items`.
      - name: image_url
        description: As in `input_items`.
      - name: is_available
        description: As in `input_items`.
      - name: brand
        description: As in `input_items`.
      - name: added_at
        description: As in `input_items`.

  - name: input_variants
    description: >-
      One row per variant of an item, on a platform whose items are whole products. Any other shop has its variants as
      items that share a `product_id`, and no rows here.
    columns:
      - {name: item_id, description: The product.}
      - {name: variant_id, description: Tells it from the product's other variants.}
      - {name: title, description: The product's name with the variant's.}
      - {name: price, description: What this variant costs now.}
      - {name: regular_price, description: What it costs when it is not on sale.}
      - {name: price_note, description: Text that stands beside its price.}
      - {name: is_available, description: It can be bought.}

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
      - name: variant_id
        description: Optional. Which of the item's rows in `input_variants` was bought.
      - name: is_open
        description: Optional. Placed and not yet paid. They have the item and have been active; it is no spend yet.
        tests:
          - filled: {key: purchase_id}
      - name: is_automatic
        description: Optional. A subscription's renewal, which no mail has brought about.
      - name: is_subscribed
        description: Optional. They get the item by subscription, though this line may be the first and no renewal.
      - name: is_cancelled
        description: Optional. A cancelled line counts for nothing. Null where the shop's value is not a yes or a no.
        tests:
          - filled: {key: purchase_id}

  - name: input_carts
    description: One row per line of a cart, from the table `carts` or else from the platform.
    columns:
      - name: customer_id
        description: Whose cart it is.
      - name: item_id
        description: What is in it.
      - name: variant_id
        description: Which variant of that, or null.
      - name: updated_at
        description: When it was last changed, on the shop's clock.
      - name: url
        description: Where they find it, or null.

  - name: input_wishes
    description: One row per line of a cart or of a wish list.
    columns:
      - name: customer_id
        description: Who wants it.
      - name: item_id
        description: What they want.
      - name: variant_id
        description: Which variant of that, or null.
      - name: wanted_at
        description: When they put it there, or null if the platform does not say.

  - name: input_stock
    description: One row per item or variant whose stock may be known.
    columns:
      - name: item_id
        description: The item.
      - name: variant_id
        description: Its variant, or empty for the item as a whole.
      - name: quantity
        description: How many can be sold, or null.

  - name: input_coupons
    description: One row per row of the table `coupons`.
    columns:
      - name: kind
        description: The kind or the campaign that the code is for, in lower case.
      - name: code
        description: What the reader enters in the shop.
      - name: expires_on
        description: Its last day, or null.

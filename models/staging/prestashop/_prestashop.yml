version: 2

# docs/prestashop.md explains the mapping. Views are read again by each push; tables hold what a build has read once.
sources:
  - name: prestashop
    database: "{{ target.database or '' }}"
    schema: "{{ var('shop_schema', none) or 'shop' }}"
    # _woocommerce.yml explains the entries under `meta`.
    meta: {known_by: specific_price_priority}
    tables:
      - name: attribute_lang
      - name: cart
        description: Every cart, also those that have become orders and those of unknown visitors.
      - name: cart_product
      - name: category
      - name: category_group
      - name: category_lang
      - name: category_product
      - name: configuration
        meta: {keyed_by: name}
      - name: currency
      - name: customer
        meta: {address: email}
      - name: emailsubscription
      - name: group
      - name: group_reduction
      - name: image_shop
      - name: image_type
      - name: lang
      - name: order_cart_rule
      - name: order_detail
      - name: orders
      - name: manufacturer
      - name: product
      - name: product_attribute_combination
      - name: product_attribute_shop
      - name: product_lang
      - name: product_shop
      - name: shop
      - name: shop_url
      - name: specific_price
      - name: specific_price_priority
      - name: stock_available
      - name: tax
      - name: tax_rule
      - name: tax_rules_group
      - name: wishlist
        description: The lists of PrestaShop's own wish list module, if the shop has it.
      - name: wishlist_product

models:
  - name: stg_prestashop__settings
    description: One row, with the shop's configuration as it bears on a visitor who is not logged in.
    config: &when_chosen
      enabled: "{{ (var('shop', none) == 'prestashop') | as_bool }}"
    tests:
      - one_row

  - name: stg_prestashop__problems
    description: One row for each thing about this shop that the mapping would get wrong. Any row stops the build.
    config: *when_chosen
    tests:
      - no_problems

  - name: stg_prestashop__consent
    description: One row per address that has agreed to be mailed. Edit this model if your consent is kept elsewhere.
    config: *when_chosen

  - name: stg_prestashop__consent_answers
    description: One row per account, guest's checkout and sign-up in the footer, with whether it says yes.
    config: *when_chosen

  - name: stg_prestashop__consent_records
    description: One row per such answer that says yes, with the one field that would say no.

  - name: stg_prestashop__closure
    description: One row while the shop is closed to visitors.
    config: *when_chosen

  - name: stg_prestashop__languages
    description: One row per language of the shop.
    config: *when_chosen

  - name: stg_prestashop__product_texts
    description: One row per product and language that visitors can choose, with its words and its link.
    config: *when_chosen

  - name: stg_prestashop__item_texts
    description: Those that are not in the default language.
    config: *when_chosen

  - name: stg_prestashop__category_texts
    description: One row per category and further language.
    config: *when_chosen

  - name: stg_prestashop__people
    description: One row per row of `customer`, with the one id that all rows of its address go by, unless that is a placeholder.
    config: *when_chosen

  - name: stg_prestashop__customers
    description: One row per address in `customer`.
    config: *when_chosen

  - name: stg_prestashop__order_lines
    description: One row per order line, without tax and before vouchers, in the shop's currency.
    config: *when_chosen

  - name: stg_prestashop__purchases
    description: One row per order line, and another for each line that has had a refund or a return.
    config: *when_chosen
    tests:
      - grain: {columns: [purchase_id]}

  - name: stg_prestashop__live_purchases
    description: One row per order line, as the shop has it now.
    config: *when_chosen

  - name: stg_prestashop__tax_rates
    description: One row per group of tax rules, with the rate that a visitor's prices include.
    config: *when_chosen
    tests:
      - grain: {columns: [id_tax_rules_group]}

  - name: stg_prestashop__special_prices
    description: One row per variant that has a sale or a special price for a visitor now, with the one that wins.
    config: *when_chosen

  - name: stg_prestashop__prices
    description: One row per variant, with its price, regular price and unit price. A simple product is variant 0.
    config: *when_chosen

  - name: stg_prestashop__orderable
    description: One row per variant that can be put in the cart, from stock or on back order.
    config: *when_chosen

  - name: stg_prestashop__variants
    description: One row per variant of a product that has them, with its name.
    config: *when_chosen

  - name: stg_prestashop__items
    description: One row per product, as a visitor sees it in the shop's default language.
    config: *when_chosen

  - name: stg_prestashop__categories
    description: One row per active category below Home.
    config: *when_chosen

  - name: stg_prestashop__item_categories
    description: One row per product and category that it is assigned to.
    config: *when_chosen

  # These say in their own files when they are on.
  - name: stg_prestashop__recent_people
    description: One row per row of `customer` whose address has a recent cart, with the id that it goes by.

  - name: stg_prestashop__carts
    description: >-
      One row per line of each customer's latest cart, unless an order has followed it. It reaches back to a week before
      the build, and a push reads it anew.

  - name: stg_prestashop__wishes
    description: One row per customer, variant and time, from wish lists and the unordered carts of the last 90 days.

  - name: stg_prestashop__stock
    description: >-
      One row per variant whose quantity limits its sales, and one with no variant for each product of which that is
      true as a whole.

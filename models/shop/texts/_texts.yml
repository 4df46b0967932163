version: 2

models:
  - name: text_languages
    description: One row per locale that a customer has, and language of the shop's translations that serves it.
    tests:
      - grain: {columns: [locale, language]}

  - name: shop_item_texts
    description: One row per item and customers' locale for which it has a translation. What is null stays the shop's.
    tests:
      - grain: {columns: [item_id, locale]}

  - name: shop_category_texts
    description: One row per category and customers' locale for which it has a translation.
    tests:
      - grain: {columns: [category_number, locale]}

version: 2

# What all platforms share: their tree of categories becomes at most as many names as the models can take.
models:
  - name: stg_platform__category_ancestors
    description: One row per category that has items and each category from it up to the top, which is level 1.
    config: &when_chosen
      enabled: "{{ (var('shop', none) not in [none, 'sample', 'sakila', 'tables', 'custom']) | as_bool }}"
    tests:
      - grain: {columns: [category_id, ancestor_id]}

  - name: stg_platform__category_names
    description: One row per category, with a name that tells it from a namesake under another parent.
    config: *when_chosen

  - name: stg_platform__item_categories
    description: One row per item and category name. A tree with too many is cut at the deepest level that fits.
    config: *when_chosen

version: 2

seeds:
  - name: ahp_judgments
    description: One row per pair of recency, frequency and monetary, with how many times as important the first is.
    config:
      column_types: {criterion: varchar(32), compared_to: varchar(32), times_as_important: varchar(32)}

  - name: category_priority
    description: "Who wins a tie under `tie_break: priority`: the lowest number, then unlisted ones by the alphabet."
    config:
      column_types: {category: varchar(255), priority: integer}
    columns:
      - name: category
        description: As the shop spells it.
        tests:
          - relationships: {to: "ref('shop_categories')", field: category, config: {severity: warn}}

  - name: phrases
    description: >-
      One row per language and phrase: every word of ours that a reader sees. A word in braces, such as `{title}`, is
      filled in. The German, French, Spanish and Chinese rows are model-translated.
    config:
      column_types: {language: varchar(35), phrase: varchar(64), text: varchar(1000)}

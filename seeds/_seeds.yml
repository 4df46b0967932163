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

  - name: ranking_signals
    description: >-
      One row per signal of `candidate_signals`: its weight while there is little data, a weight that overrides the fitted
      one, the kind of reason that it gives, and its meaning for the report.
    config:
      column_types:
        signal_name: varchar(64)
        default_weight: varchar(32)
        pinned_weight: varchar(32)
        reason_kind: varchar(32)
        meaning: varchar(255)

  - name: phrases
    description: >-
      One row per language and phrase: every word of ours that a reader sees. A word in braces, such as `{title}`, is
      filled in. The German, French, Spanish and Chinese rows are model-translated.
    config:
      column_types: {language: varchar(35), phrase: varchar(64), text: varchar(1000)}

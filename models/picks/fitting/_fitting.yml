version: 2

models:
  - name: signal_settings
    description: One row per signal, with what seeds/ranking_signals.csv says of it.
    tests:
      - grain: {columns: [signal_name]}

  - name: practice_outcomes
    description: One row per candidate of the practice, with its signals and whether it was bought afterwards.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: practice_totals
    description: One row, with the size of the practice.
    tests:
      - one_row

  - name: practice_sums
    description: One row per pair of signals, or of a signal and the outcome, with how they vary together.
    tests:
      - grain: {columns: [one_term, other_term]}

  - name: weight_equations
    description: One row per coefficient of the equations whose solution is the weights.
    tests:
      - grain: {columns: [equation, term]}

  - name: solved_equations
    description: The same rows after elimination, when term 0 of each equation is its weight.
    tests:
      - grain: {columns: [equation, term]}

  - name: practice_favorite_picks
    description: >-
      One row per number of slots kept for the favorite category, with the share of the picks that were then bought in
      the practice.
    tests:
      - grain: {columns: [favorite_picks]}
    columns:
      - name: favorite_picks
        description: How many slots are kept for the favorite category.
      - name: share_bought
        description: The share of the picks that were then bought.
      - name: is_harmless
        description: It costs next to nothing against keeping no slot, or the practice foresees nothing.

  - name: ranking_weights
    description: One row per signal, with what this shop's own past says that it is worth.
    tests:
      - grain: {columns: [signal_name]}
    columns:
      - name: signal_name
        description: Its column in `candidate_signals`.
      - name: weight
        description: What one more unit of the signal adds to the chance of a purchase, where an average candidate's is 1.
      - name: default_weight
        description: The weight that it has without data, and stays near with little.
      - name: is_pinned
        description: The weight is the seed's `pinned_weight`, and the others are fitted around it.
      - name: meaning
        description: What a high value says, in words.
      - name: verdict
        description: How much a usual difference in the signal moves a pick, in words.
      - name: reason_kind
        description: The kind of reason that a pick gets if this signal carried it.
      - name: signal_number
        description: Its place among the signals.
      - name: practice_customers
        description: The customers whose picks were tried.
      - name: practice_purchases
        description: How many of their candidates they went on to buy.
      - name: usual_value
        description: What the signal is for the shop's average candidate.

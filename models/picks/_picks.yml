version: 2

# A shortlist has two halves, inside and outside the favorite category. Personal picks fill each, and then fallbacks.
models:
  - name: items_to_buy_again
    description: >-
      With `allow_repurchase`, what each customer really buys again in tier 1, and all that they have bought in tier 4.

  - name: unranked_picks
    description: >-
      The items that the signals have no say in: those of each kind of mail in tier 0, under that kind's `priority`, and
      those to buy again. An item of the customer's first kind is not listed again in a later tier.
    tests:
      - grain: {columns: [customer_id, item_id, priority]}

  - name: ranked_customers
    description: One row per customer whose candidates are scored, for the next mail or in the practice.
    tests:
      - grain: {columns: [customer_id, is_practice]}

  - name: item_votes
    description: One row per customer and item that is a neighbor of their items, with the sums of those votes.

  - name: ranking_candidates
    description: >-
      One row per customer and item that has votes from their items, or is trending in the shop or in their favorite
      category.
    tests:
      - grain: {columns: [customer_id, is_practice, item_number]}

  - name: candidate_signals
    description: One row per candidate, with a column for each signal. Add a signal here.

  - name: scored_picks
    description: >-
      One row per customer and item on their shortlist by its score, with each signal's part in a column of its name.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: crowded_items
    description: One row per item that leads very many shortlists, with what that takes off its score.
    tests:
      - grain: {columns: [item_id]}

  - name: strongest_signals
    description: One row per scored pick, with the kind of reason that belongs to the signal that adds most to it.

  - name: personal_picks
    description: One row for each scored pick, with its final score, and the reason that its largest part gives.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: reason_wordings
    description: One row per language, kind of reason and turn, so that a mail does not say the same thing thrice.
    tests:
      - grain: {columns: [language, reason_kind, turn]}

  - name: fallback_lists
    description: >-
      One row per list and available item, best first or shuffled weekly. Each category has a list, and so has the whole
      shop.
    tests:
      - grain: {columns: [ranking, list_number, item_id]}

  - name: shortlist_gaps
    description: One row per customer and fallback list from which their shortlist has to be filled.
    tests:
      - grain: {columns: [customer_id, list_number]}

  - name: fallback_picks
    description: One row per customer and item that fills a gap in their shortlist.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: best_scores
    description: One row per customer with a shortlist, with the scores that its weights are measured against.
    tests:
      - grain: {columns: [customer_id]}

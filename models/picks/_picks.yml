version: 2

# A shortlist has two halves, inside and outside the favorite category. Personal picks fill each, and then fallbacks.
models:
  - name: items_to_buy_again
    description: >-
      With `allow_repurchase`, what each customer really buys again in tier 1, and all that they have bought in tier 4.

  - name: ranked_customers
    description: One row per customer whose candidates are scored, for the next mail or in the practice.
    tests:
      - grain: {columns: [customer_id, is_practice]}

  - name: item_votes
    description: One row per customer and item that their items link to, with the sums of those votes.
    columns:
      - name: customer_id
        description: The customer.
      - name: is_practice
        description: True for the practice, which knows only the purchases up to its cutoff.
      - name: item_number
        description: The item's number in `item_trend`, which is quicker to join on than its id.
      - name: votes
        description: The sum of the lasting votes of the customer's items for it.
      - name: latest_votes
        description: The same of their latest items, the latest counting most.
      - name: voter_steps_back
        description: The place in their timeline of the purchase that a reason may name, if there is one.
      - name: likeness
        description: The sum of how much its title is like those of their items.
      - name: brand_votes
        description: 1 if their latest item has its brand, and a half more if the one before has, and so on.
      - name: lookalike_steps_back
        description: The same for a purchase whose title is like the item's.

  - name: ranking_candidates
    description: >-
      One row per customer and item that has votes from their items, or is trending in the shop or in their favorite
      category.
    tests:
      - grain: {columns: [customer_id, is_practice, item_number]}

  - name: candidate_signals
    description: One row per candidate, with a column for each signal. Add a signal here.
    columns:
      - name: customer_id
        description: The customer.
      - name: is_practice
        description: True for the practice, which knows only the purchases up to its cutoff.
      - name: is_favorite
        description: Whether the item is in the customer's favorite category.
      - name: voter_steps_back
        description: The place in their timeline of the purchase that a reason may name, if there is one.
      - name: item_id
        description: The item.
      - name: title_number
        description: The same for items with the same title.
      - name: short_trend
        description: A signal for how many have bought it for the first time in the last days.
      - name: long_trend
        description: The same over a longer time.
      - name: all_time_buyers
        description: A signal for how many have ever bought it.
      - name: near_latest_items
        description: A signal for the votes of the customer's latest items.
      - name: bought_together
        description: A signal for the votes of all of the customer's items.
      - name: category_share
        description: A signal for how much the customer likes its categories.
      - name: title_words
        description: A signal for how much its title is like those of the customer's items.
      - name: same_brand
        description: A signal for how many of their latest items have its brand.
      - name: newly_added
        description: A signal for how lately it was added to the shop.
      - name: item_number
        description: The item's number in `item_trend`, which is quicker to join on than its id.
      - name: has_votes
        description: Whether it is a neighbor of one of their items.
      - name: lookalike_steps_back
        description: The same for a purchase whose title is like the item's.

  - name: scored_picks
    description: >-
      One row per customer and item on their shortlist by its score, with each signal's part in a column of its name.
    tests:
      - grain: {columns: [customer_id, item_id]}
    columns:
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The item.
      - name: is_favorite
        description: Whether the item is in the customer's favorite category.
      - name: voter_steps_back
        description: The place in their timeline of the purchase that a reason may name, if there is one.
      - name: score
        description: The weighted sum of the signals.
      - name: short_trend
        description: What the signal `short_trend` adds, beyond what it adds to the shop's average candidate.
      - name: long_trend
        description: What the signal `long_trend` adds, beyond what it adds to the shop's average candidate.
      - name: all_time_buyers
        description: What the signal `all_time_buyers` adds, beyond what it adds to the shop's average candidate.
      - name: near_latest_items
        description: What the signal `near_latest_items` adds, beyond what it adds to the shop's average candidate.
      - name: bought_together
        description: What the signal `bought_together` adds, beyond what it adds to the shop's average candidate.
      - name: category_share
        description: What the signal `category_share` adds, beyond what it adds to the shop's average candidate.
      - name: place
        description: Its place among the customer's items inside, or outside, their favorite category.
      - name: title_words
        description: What the signal `title_words` adds, beyond what it adds to the shop's average candidate.
      - name: same_brand
        description: What the signal `same_brand` adds, beyond what it adds to the shop's average candidate.
      - name: newly_added
        description: What the signal `newly_added` adds, beyond what it adds to the shop's average candidate.
      - name: item_number
        description: The item's number in `item_trend`, which is quicker to join on than its id.
      - name: has_votes
        description: Whether it is a neighbor of one of their items.
      - name: lookalike_steps_back
        description: The same for a purchase whose title is like the item's.

  - name: crowded_items
    description: One row per item that leads very many shortlists, with what that takes off its score.
    tests:
      - grain: {columns: [item_id]}
    columns:
      - name: item_id
        description: The item.
      - name: share_of_shortlists
        description: The share of all customers whose shortlist it leads.
      - name: crowding
        description: What is taken off its score.

  - name: strongest_signals
    description: One row per scored pick, with the kind of reason that belongs to the signal that adds most to it.

  - name: personal_picks
    description: One row for each scored pick, with its final score, and the reason that its largest part gives.
    tests:
      - grain: {columns: [customer_id, item_id]}
    columns:
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The item.
      - name: is_favorite
        description: Whether the item is in the customer's favorite category.
      - name: score
        description: The score, less what crowding takes off.
      - name: reason_kind
        description: Which reason is given for the pick.
      - name: bought_item_id
        description: The purchase that the reason names, if it names one.

  - name: fallback_lists
    description: >-
      One row per list and available item, best first or shuffled weekly. Each category has a list, and so has the whole
      shop.
    tests:
      - grain: {columns: [ranking, list_number, item_id]}
    columns:
      - name: ranking
        description: The way of ranking that the list is for.
      - name: list_number
        description: The category's number, or 0 for the whole shop.
      - name: is_category
        description: False for the whole shop's list.
      - name: place
        description: The item's place in the list, from 1.
      - name: item_id
        description: The item.
      - name: is_popular
        description: As in `item_trend`.
      - name: appeal
        description: What the list is sorted by, unless it is shuffled.
      - name: is_shuffled
        description: Whether the order is drawn anew each week.
      - name: is_new
        description: As in `item_trend`.

  - name: shortlist_gaps
    description: One row per customer and fallback list from which their shortlist has to be filled.
    tests:
      - grain: {columns: [customer_id, list_number]}

  - name: fallback_picks
    description: One row per customer and item that fills a gap in their shortlist.
    tests:
      - grain: {columns: [customer_id, item_id]}
    columns:
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The item.
      - name: score
        description: The item's appeal in its list.
      - name: is_favorite
        description: Whether the item is in the customer's favorite category.
      - name: reason_kind
        description: Which reason is given for the pick.

  - name: best_scores
    description: One row per customer with a shortlist, with its length and the scores that its weights are measured against.
    tests:
      - grain: {columns: [customer_id]}

  - name: returning_picks
    description: One row per customer who is running out of unseen items, and item that they were mailed and did not buy.
    tests:
      - grain: {columns: [customer_id, item_id]}
    columns:
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The item.
      - name: last_mailed_on
        description: The day on which they were last mailed it.
      - name: returns_on
        description: The first day on which it may come back.
      - name: place
        description: 1 for the item that they were mailed longest ago.
      - name: reason_kind
        description: >-
          The reason `again` if they have bought it, which only `allow_repurchase` lets through, and otherwise `returning`.

  - name: resting_customers
    description: One row per customer who has seen all that they could be offered, with the day of their next ordinary mail.
    columns:
      - name: customer_id
        description: The customer.
      - name: picks_due_on
        description: The first day on which they may get an ordinary mail.

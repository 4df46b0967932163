version: 2

models:
  - name: customer_items
    description: >-
      One row per customer and item that they have bought or returned, with all variants under their lead item. The
      times are those of the purchases that they kept and that do not lie in the future, and null if there are none.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: bought_variants
    description: One row per customer and product of which they last bought another variant than the one that leads it.
    tests:
      - grain: {columns: [customer_id, lead_item_id]}

  - name: practice_cutoff
    description: One row, with the moment from which the practice hides the purchases. It is null if there are too few.
    tests:
      - one_row

  - name: practice_customers
    description: >-
      One row per customer whose earlier purchases the practice knows. `is_tried` marks those who are given picks, which
      are held against what they bought in the hidden stretch.
    tests:
      - grain: {columns: [customer_id]}

  - name: practice_items
    description: One row per practice customer and item that they bought before the cutoff.
    tests:
      - grain: {columns: [customer_id, item_id]}

  - name: known_items
    description: >-
      One row per customer and item that they have bought, as known today and, with `is_practice`, as known at the
      cutoff. The models that follow carry both.
    columns:
      - name: is_practice
        description: True for the practice, which knows only the purchases up to its cutoff.
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The item.
      - name: first_bought_at
        description: When they first bought it.
      - name: last_bought_at
        description: When they last bought it.
      - name: last_purchase_id
        description: The latest line with it, which orders the items of one basket.

  - name: item_buyers
    description: One row per item that is on sale or that a customer has bought, with its buyers counted in three ways.

  - name: item_trend
    description: One row per item that is on sale or that a customer has bought, with its buyers of all time and of late.
    tests:
      - grain: {columns: [item_id, is_practice]}
    columns:
      - name: is_practice
        description: True for the rows that leave out the latest purchases, on which the ranking practises.
      - name: item_id
        description: The item.
      - name: buyers
        description: How many customers have ever bought it.
      - name: new_buyers
        description: Its buyers, each counting 1 on the day of their first purchase and half after a week.
      - name: long_new_buyers
        description: The same, halving in four weeks.
      - name: item_number
        description: Stands for the item in wide joins.
      - name: title_number
        description: Stands for its title, and is shared by items with the same one.
      - name: newness
        description: 1 on the day on which it was added, halving in two weeks. It is 0 without an `added_at`.
      - name: appeal
        description: Its new buyers, with a head start for a new item. The lists of what to propose go by it.
      - name: popularity
        description: Its buyers, over those of the average item that has any.
      - name: share_of_customers
        description: The share of all customers who have bought it.
      - name: buyers_asked
        description: How many of its latest buyers say what its neighbors are.
      - name: is_selling
        description: It has enough new buyers, for a shop of this size, to say that it is selling.
      - name: is_popular
        description: It has enough buyers to call itself popular.
      - name: is_available
        description: As in `shop_items`.
      - name: may_be_named
        description: It has a title, and is neither private nor set aside, so another item's reason may name it.
      - name: brand_number
        description: Stands for its brand. It is null if it has none, or that of most of the catalog.
      - name: is_new
        description: It was added within four weeks, and may say so.

  - name: customer_timeline
    description: One row for each of a customer's latest items, sold out or not, latest first.
    tests:
      - grain: {columns: [customer_id, is_practice, item_id], is_large: true}
    columns:
      - name: customer_id
        description: The customer.
      - name: is_practice
        description: True for the practice, which knows only the purchases up to its cutoff.
      - name: item_id
        description: The item.
      - name: item_number
        description: The item's number in `item_trend`, which is quicker to join on than its id.
      - name: last_bought_at
        description: When they last bought it.
      - name: steps_back
        description: 1 for their latest item, 2 for the one before, and so on.

  - name: item_neighbors
    description: One row per item and each of its closest available neighbors, by what its latest buyers bought around it.
    tests:
      - grain: {columns: [item_number, neighbor_number], is_large: true}
    columns:
      - name: is_practice
        description: True for the practice, which knows only the purchases up to its cutoff.
      - name: item_id
        description: The item.
      - name: neighbor_id
        description: An item that its buyers bought around it.
      - name: vote
        description: How strongly buying the item points to buying the neighbor next.
      - name: affinity
        description: How near its buyers bought the neighbor, lowered for one that finds few new buyers now.
      - name: closeness
        description: 1 for the neighbor with the highest affinity, 2 for the next, and so on.
      - name: item_number
        description: The item's number in `item_trend`, which is quicker to join on than its id.
      - name: neighbor_number
        description: The same for the neighbor.
      - name: lasting_vote
        description: How strongly it points to the neighbor, whenever that was bought.
      - name: shared_buyers
        description: How many of the buyers who were asked bought both.
      - name: share_of_buyers
        description: Their share of those who were asked.

  - name: item_words
    description: One row per item and word of its title that a few other titles have too.
    tests:
      - grain: {columns: [item_number, word_number]}
    columns:
      - name: item_number
        description: The item's number in `item_trend`, which is quicker to join on than its id.
      - name: word
        description: In lower case.
      - name: weight
        description: Higher for a rarer word. The squares of all of a title's words add up to 1.
      - name: word_number
        description: Stands for the word in wide joins.
      - name: place
        description: The item's place among the best sellers that have the word.

  - name: item_lookalikes
    description: One row per item that has been bought and each of the available items whose titles are most like its own.
    tests:
      - grain: {columns: [item_number, neighbor_number]}
    columns:
      - name: item_number
        description: The item's number in `item_trend`, which is quicker to join on than its id.
      - name: neighbor_number
        description: The same for the lookalike.
      - name: likeness
        description: The cosine of the two titles, from 0 to 1.
      - name: closeness
        description: 1 for the lookalike that is most alike and sells best, 2 for the next, and so on.

  - name: related_items
    description: One row per item and close neighbor or lookalike, with whether a reason for that may name the item.
    tests:
      - grain: {columns: [item_number, neighbor_number]}

  - name: item_links
    description: One row per item and each neighbor, lookalike and best seller of its brand, with the vote that it casts.
    tests:
      - grain: {columns: [item_number, source_number, neighbor_number]}
    columns:
      - name: item_number
        description: The item's number in `item_trend`, which is quicker to join on than its id.
      - name: source_number
        description: 1 for a neighbor, 2 for a lookalike and 3 for an item of the same brand.
      - name: neighbor_number
        description: The number of the item that it votes for.
      - name: vote
        description: As in `item_neighbors`, for a neighbor.
      - name: lasting_vote
        description: The same.
      - name: likeness
        description: As in `item_lookalikes`, for a lookalike.
      - name: same_brand
        description: 1 for an item of the same brand.
      - name: may_be_named
        description: Whether a mail may name the item as the reason for the other.
      - name: reach
        description: The link counts while the item is among so many of a customer's latest.
      - name: lone_reach
        description: Among so many, it makes the other item a candidate by itself.

  - name: category_shares
    description: One row per category, with its share of all the items that customers have bought.
    tests:
      - grain: {columns: [category_number, is_practice]}

  - name: category_tastes
    description: One row per customer and category that they have bought from, with how much more than others do.
    tests:
      - grain: {columns: [customer_id, is_practice, category_number]}

  - name: trending_items
    description: One row for each of the few items that find the most new buyers, in the shop (list 0) and by category.
    tests:
      - grain: {columns: [list_number, is_practice, item_number]}

  - name: item_habits
    description: >-
      One row per customer and item that they have bought, with how often, how lately and at what interval.
    tests:
      - grain: {columns: [customer_id, item_id]}
    columns:
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The item.
      - name: purchase_days
        description: On how many days they have bought it.
      - name: last_bought_on
        description: The day on which they last bought it.
      - name: last_subscribed_on
        description: The last day on which a subscription brought it.
      - name: interval_days
        description: The mean days between those purchases. Null after only one.
      - name: habit
        description: Their days of buying it, each counting half after 90 days.
      - name: fresh_habit
        description: The same, counting half after 14 days.
      - name: has_return
        description: Whether they have ever returned it.

  - name: item_repeats
    description: >-
      One row per item that someone has bought again, with the share of buyers who did, their mean interval, and how
      fast it sells now against its own past.
    tests:
      - grain: {columns: [item_id]}
    columns:
      - name: item_id
        description: The item.
      - name: repeat_rate
        description: The share of its buyers who bought it on a second day.
      - name: interval_days
        description: Their mean days between purchases.
      - name: pace
        description: How much of its buying is recent, from 0 to 1.

  - name: repeat_purchases
    description: One row per customer and available item that they are likely to buy again, with its interval.
    tests:
      - grain: {columns: [customer_id, item_id]}
    columns:
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The variant that they bought.
      - name: lead_item_id
        description: The variant that stands for its product.
      - name: purchase_days
        description: On how many days they have bought it.
      - name: last_bought_on
        description: The day on which they last bought it.
      - name: interval_days
        description: Their own days between purchases, or else those of its other buyers.
      - name: score
        description: Higher for what they are likelier to buy again.

  - name: due_again
    description: One row per customer and item that they are about due to buy again.

  - name: wanted_items
    description: One row per person and item that they have lately had in a cart or on a wish list, or are due to buy again.
    tests:
      - grain: {columns: [item_id, variant_id, customer_id]}

version: 2

# A kind of mail is a model named kind_NAME that lists who should get it now. docs/kinds-of-mail.md has its columns.
models:
  - name: kind_picks
    description: The ordinary mail, which fits everyone.

  - name: kind_welcome
    description: Customers who have just made their first order, or signed up without one, and have not been welcomed.

  - name: kind_winback
    description: >-
      Customers who are well past their rhythm, and have not been written to about it since their last order.

  - name: kind_reorder
    description: One row per customer and item that is about due again, and has not been offered in this cycle.

  - name: kind_cart
    description: One row per line of a cart that is to be reminded of. Each push reads it anew.

  - name: kind_back_in_stock
    description: One row per customer and item that they wanted, and that has just returned.

  - name: kind_price_drop
    description: One row per customer and item that they wanted, and whose price has just come down.

  - name: kind_follow_up
    description: One row per recent order and item that goes with it.

  - name: kind_new_arrivals
    description: One row per customer and new item of a category that they like.

  - name: open_carts
    description: One row per line of a recent cart that no order has followed, as the shop has it now.
    columns:
      - {name: customer_id, description: The person.}
      - {name: item_id, description: What is in the cart.}
      - {name: variant_id, description: "Which variant of it, or null."}
      - {name: url, description: "Where they find their cart, or null."}
      - {name: left_at, description: "When they last changed the cart, on the shop's clock."}
      - {name: as_of, description: An order from this time on means that the cart is done with.}

  - name: coupon_kinds
    description: One row per kind, or campaign and first day, for which a build has seen codes.
    tests:
      - grain: {columns: [kind, occasion]}

  - name: kind_offers
    description: The rows of all campaigns and kinds that the build reads, in one shape.

  - name: live_offers
    description: The same of the kinds that have the tag `live`, which each push reads.

  - name: kind_priorities
    description: One row per variant and kind, with its place among the campaigns and in the var `mails`.
    tests:
      - grain: {columns: [variant_number, kind]}

  - name: customer_kinds
    description: One row per customer, kind and occasion that fits them at the build, with the columns of `push_offers`.
    tests:
      - grain: {columns: [customer_id, kind, occasion]}
    columns:
      - name: customer_id
        description: As in `push_offers`.
      - name: kind
        description: As in `push_offers`.
      - name: occasion
        description: As in `push_offers`.
      - name: priority
        description: As in `push_offers`.
      - name: kind_mailed_on
        description: As in `push_offers`.
      - name: has_items
        description: As in `push_offers`.
      - name: has_ordinary_picks
        description: As in `push_offers`.
      - name: is_ended_by_purchase
        description: As in `push_offers`.
      - name: is_timely
        description: As in `push_offers`.
      - name: not_after
        description: As in `push_offers`.
      - name: as_of
        description: As in `push_offers`.
      - name: min_days_apart
        description: As in `push_offers`.
      - name: link
        description: As in `push_offers`.
      - name: picture
        description: As in `push_offers`.
      - name: not_before
        description: As in `push_offers`.
      - name: kind_due_on
        description: As in `push_offers`.
      - name: wording
        description: As in `push_offers`.

  - name: unranked_picks
    description: >-
      The items that the signals have no say in: those of each offer in tier 0, and those to buy again.
    tests:
      - grain: {columns: [customer_id, item_id, reason_kind, occasion]}
    columns:
      - name: customer_id
        description: The customer.
      - name: item_id
        description: The item.
      - name: occasion
        description: The offer's, or empty.
      - name: max_price
        description: The most that it may cost at the push, or null.
      - name: variant_id
        description: The variant that the kind names, or else the one that they bought before, if it is on sale.
      - name: tier
        description: A mail is filled from the lowest tier first.
      - name: weight
        description: Its chance in the draw, against the others of its tier.
      - name: is_favorite
        description: Whether the item is in the customer's favorite category.
      - name: reason_kind
        description: Which reason is given for the pick.
      - name: reason
        description: That reason in the reader's language.

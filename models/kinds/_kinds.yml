version: 2

# A kind of mail is a model named kind_NAME that lists who should get it now. docs/kinds-of-mail.md has its columns.
models:
  - name: kind_picks
    description: The ordinary mail, which fits everyone.

  - name: kind_welcome
    description: Customers who have just made their first order, and have not been welcomed.

  - name: kind_winback
    description: >-
      Customers who are well past their rhythm, and have not been written to about it since their last order.

  - name: kind_reorder
    description: One row per customer and item that is about due again, and has not been offered in this cycle.

  - name: kind_offers
    description: The rows of all kinds that are on, in one shape.

  - name: customer_kinds
    description: One row per customer and kind that fits them, in the order of the var `mails`.
    tests:
      - grain: {columns: [customer_id, kind]}
    columns:
      - name: customer_id
        description: The customer.
      - name: kind
        description: The kind of mail.
      - name: priority
        description: A push tries the lowest first.
      - name: kind_mailed_on
        description: The day on which they last had this kind.
      - name: has_items
        description: Whether the kind is about certain items.
      - name: has_ordinary_picks
        description: Whether ordinary picks fill the slots that it leaves free.
      - name: is_ended_by_purchase
        description: Whether it may not go once they have bought anything.

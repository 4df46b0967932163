version: 2

# Who is one person. `customer_people` has the answer, and the others are the steps to it. docs/people.md has the rules.
models:
  - name: present_addresses
    description: One row per customer who has an address in the shop now, and whether it is a placeholder.

  - name: customer_addresses
    description: >-
      One row per id and address that have ever gone together, in the shop or in the ledger. It ignores `--full-refresh`,
      and holds the hash of an address, not the address. Back it up.
    tests:
      - grain: {columns: [customer_id, address_hash]}
    columns:
      - {name: customer_id, description: "The shop's id, as text."}
      - {name: address_hash, description: Stands for the address.}
      - {name: first_seen_at, description: "The build that first saw the two together, on the shop's clock."}
      - {name: left_at, description: The build that first missed them. Null while the shop has them.}
      - {name: last_turn_at, description: Their latest entry in the ledger before this table was begun.}
      - {name: is_placeholder, description: "The address is nobody's own, by its words or by how many have had it at once."}
      - {name: is_by_merge, description: The id never had this address. The shop moved its orders to an id that has it.}

  - name: shared_addresses
    description: One row per id and address that another id has had too, placeholders aside.
    tests:
      - grain: {columns: [ledger_id, address_hash]}

  - name: id_successions
    description: One row per id and another in which it lives on.
    tests:
      - grain: {columns: [earlier_id, later_id]}

  - name: id_chains
    description: One row per id and another that its successions lead to. The ends of all chains are among them.
    tests:
      - grain: {columns: [earlier_id, later_id]}

  - name: customer_people
    description: >-
      One row per person and id that is or may be theirs, their own included. Whoever has no row is a person of one id.
    tests:
      - grain: {columns: [ledger_id, person_id]}
    columns:
      - {name: person_id, description: "The id that the person goes by in all later models, and under which they are mailed."}
      - {name: linked_id, description: An id whose mail and wishes count for them.}
      - {name: ledger_id, description: "The same as text, as the ledger has it."}
      - {name: is_sure, description: "It is theirs, purchases and all. Otherwise it only holds their mail back."}
      - {name: is_pooled, description: "The person is a record into which the shop moves the orders of deleted customers."}
      - {name: counts_until, description: "From then on, mail and wishes under that id are somebody else's. The year 9999 if none are."}
      - {name: lot_id, description: "Their oldest id, from which their holdout and variant are drawn."}

  - name: departed_addresses
    description: >-
      One row per id and address of each person whom the shop no longer has, with the time on the shop's clock at which a
      build first missed them. `sender forget --gone` reads it.

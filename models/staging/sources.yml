version: 2

sources:
  - name: sakila
    description: Sakila's own tables, read when the var `shop` is `sakila`.
    # MySQL has no level above the schema, and `dbt docs generate` fails there unless this is empty.
    database: &catalog >-
      {{ (var('shop_catalog', none) or 'mysql') if target.type == 'trino' else target.database or '' }}
    schema: "{{ var('shop_schema', none) or 'sakila' }}"
    tables:
      - name: category
      - name: customer
        meta: {address: email}
      - name: film
      - name: film_category
      - name: inventory
      - name: payment
      - name: rental

  - name: shop
    description: The four tables that are read when the var `shop` is `tables`, and those that any shop may add.
    database: *catalog
    schema: "{{ var('shop_schema', none) or ('sakila' if var('shop', none) in [none, 'sample', 'sakila'] else 'shop') }}"
    tables:
      - name: customers
        meta: {grows_old: true, address: email}
      - name: items
        meta: {grows_old: true}
      - name: item_categories
      - name: purchases
      - name: carts
        description: What is in each customer's cart now.
        meta: {loaded: true}
        columns:
          - {name: customer_id, data_type: id}
          - {name: item_id, data_type: id}
          - {name: updated_at, data_type: timestamp, meta: {needs_value: true}}
          - {name: url, data_type: text, meta: {optional: true}}
      - name: coupons
        description: A pool of codes that the shop has made.
        meta: {loaded: true}
        columns:
          - {name: kind, data_type: label, meta: {needs_value: true}}
          - {name: code, data_type: id, meta: {needs_value: true}}
          - name: expires_on
            data_type: date
            meta:
              optional: true
              also: [expires, expires_at, expiry, expiry_date, expiration_date, date_expires, valid_until, date_to, ends_at]
      - name: item_texts
        description: An item in another language.
        meta: {loaded: true}
        columns:
          - {name: item_id, data_type: id, meta: {needs_value: true}}
          - {name: language, data_type: label, meta: {needs_value: true, also: [locale, lang]}}
          - {name: title, data_type: label}
          - {name: description, data_type: text, meta: {optional: true}}
          - {name: url, data_type: text, meta: {optional: true}}
          - {name: category, data_type: label, meta: {optional: true}}
      - name: subscribers
        description: A mailer's list, in the one shape into which `sender load` brings each mailer's export.
        meta: {loaded: true, lists: [email]}
        columns:
          - {name: email, data_type: label}
          - {name: spelling, data_type: label, description: In lower case. An address with accents has a row for each.}
          - {name: status, data_type: label, description: "`subscribed` or `no`."}
          - {name: entry, data_type: label, description: "The status and the spelling, by which `--add` replaces a row."}
          - {name: name, data_type: label}
          - {name: first_name, data_type: label}
          - {name: language, data_type: label}
          - {name: signed_up_at, data_type: timestamp}
          - {name: consented_at, data_type: timestamp}
          - {name: listed_at, data_type: timestamp, description: "When the row was loaded, in UTC."}
          - {name: grows_old, data_type: boolean, description: People can still leave at the mailer.}
      - name: items_prepub
        description: The pre-release environment's own items.
      - name: behavior
        description: Production's event log.
      - name: debug_log
        description: The pre-release engine's request log.

  - name: ledger
    description: The sender's own tables. They read as empty until `sender ledger init` has run.
    database: *catalog
    # Where PICKPOST_LEDGER_URL names another schema, the macro ledger_table reads that one.
    schema: "{{ target.schema }}_ledger"
    tables:
      - name: deliveries
      - name: picks
      - name: offers
      - name: responses
      - name: suppressions
      - name: later_causes
      - name: spellings
      - name: opt_outs
      - name: pauses
      - name: forgotten
      - name: checkpoints

version: 2

models:
  - name: campaign_settings
    description: One row per entry of the var `campaigns`.
    tests:
      - grain: {columns: [kind]}

  - name: campaign_customers
    description: One row per campaign that has not ended, and customer whom it is for.
    tests:
      - grain: {columns: [kind, customer_id]}

  - name: campaign_items
    description: One row per campaign and product that it names.
    tests:
      - grain: {columns: [kind, item_id]}

  - name: campaign_candidates
    description: One row for each reason why one of a campaign's items may suit a reader.

  - name: campaign_picks
    description: One row per reader, campaign and item that is among their best of it.
    tests:
      - grain: {columns: [customer_id, kind, item_id]}

  - name: campaign_offers
    description: The campaigns in the shape of a kind's model.

  - name: campaign_phrases
    description: One row per language and phrase of a campaign. A variant's own start with its name and a colon.
    tests:
      - grain: {columns: [language, phrase]}

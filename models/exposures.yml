version: 2

# An exposure cannot name a model that may be off. Those come in through push_settings and rpt_headline, which list them.
exposures:
  - name: sender_push
    label: sender push
    type: application
    description: Samples each due customer's picks and mails them. It uses these only after a whole, passing build.
    owner: {name: Operators}
    depends_on:
      - ref('push_settings')
      - ref('push_customers')
      - ref('push_people')
      - ref('push_audience')
      - ref('push_offers')
      - ref('push_candidates')
      - ref('push_items')
      - ref('push_phrases')
      - ref('push_new_purchases')
      - ref('ledger_marks')
      - ref('seen_suppressions')

  - name: sender_report
    label: sender report
    type: dashboard
    description: Draws these models as one HTML page.
    owner: {name: Analysts}
    depends_on:
      - ref('rpt_headline')
      - ref('rpt_delivery_health')
      - ref('rpt_recent_weeks')
      - ref('rpt_products')
      - ref('rpt_kinds')
      - ref('rpt_favorite_categories')
      - ref('rpt_segments')
      - ref('rpt_segment_map')
      - ref('rpt_sample_mail')
      - ref('ahp_weights')
      - ref('ranking_weights')

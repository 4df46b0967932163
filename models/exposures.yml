version: 2

exposures:
  - name: sender_push
    label: sender push
    type: application
    description: Samples each due customer's picks and mails them. It uses these only after a whole, passing build.
    owner: {name: Operators}
    depends_on:
      - ref('push_customers')
      - ref('push_loads')
      - ref('push_people')
      - ref('push_settings')
      - ref('push_audience')
      - ref('push_variants')
      - ref('push_candidates')
      - ref('push_items')
      - ref('push_item_variants')
      - ref('push_phrases')
      - ref('push_days_off')
      - ref('push_new_purchases')
      - ref('ledger_marks')
      - ref('seen_suppressions')
      - ref('push_promotions')
      - ref('push_quotas')
      - ref('push_quota_items')
      - ref('push_task_customers')

  - name: sender_report
    label: sender report
    type: dashboard
    description: Draws these models as one HTML page.
    owner: {name: Analysts}
    depends_on:
      - ref('ahp_weights')
      - ref('ranking_weights')
      - ref('rpt_delivery_health')
      - ref('rpt_differences')
      - ref('rpt_experiment')
      - ref('rpt_favorite_categories')
      - ref('rpt_kinds')
      - ref('rpt_traffic_periods')
      - ref('rpt_headline')
      - ref('rpt_lift')
      - ref('rpt_sample_mail')
      - ref('rpt_segment_map')
      - ref('rpt_segments')
      - ref('rpt_traffic_tasks')
      - ref('rpt_traffic_totals')

name: pickpost
version: 0.4.0
profile: pickpost
require-dbt-version: ">=1.7.0"

flags:
  send_anonymous_usage_stats: false
  # A test of two models waits until both can be built.
  indirect_selection: buildable
  # Logging every statement takes a tenth of a small build. `DBT_LOG_LEVEL_FILE=debug dbt build` does.
  log_level_file: info

# docs/configuration.md explains each of these. An empty value takes the default in its comment.
vars:
  shop:                    # woocommerce, prestashop, shopify, tables or custom; the sample or Sakila
  shop_schema:             # sakila for Sakila, otherwise shop
  shop_url:                # the platform's own; Shopify's exports need it
  timezone:                # the platform's own, or UTC
  language:                # the platform's own, or en

  consent:                 # the platform's own; subscribers for a mailer's list, or mailpoet, newsletter or fluentcrm
  tell_the_shop: false     # passes unsubscribes on to the platform

  mails: [picks]           # or, first in priority first: [cart, welcome, reorder, winback, picks]
  campaigns: []            # docs/campaigns.md
  experiment:              # none; such as {name: spring, variants: {a: {}, b: {ranking: popular}}}

  never_mail:              # nobody; a condition such as "country = 'CH'"
  never_offer:             # nothing but fees, gift cards and the like; a condition such as "price > 2000"
  private_items:           # none; a condition on items that no subject may name

  picks: 3
  cooldown_days: 7         # or per segment: {default: 7, low: 21}
  repeat_after_days:       # a year; down to eight weeks for a reader who has seen all else
  max_days_lapsed:         # nobody is left out
  slow_after_mails:        # nobody's mail is slowed
  holdout: 0
  days_without_mail: []    # such as [sunday, 12-24 to 12-26]
  send_hours:              # any; such as 9 to 20
  min_gap_hours: 20        # these two hold for timely mail, such as a campaign, and around it
  max_mails_per_week: 3
  track_clicks: true
  max_load_age_days: 10    # how long consent and stock from `sender load` may be mailed from

  ranking: affinity        # or popular, random
  favorite_picks:          # as many as cost next to no purchases
  tie_break: rotate        # or priority
  allow_repurchase: false

  segment_count:           # 3, or 2 with rfm_classic
  rfm_classic: false

  traffic_tasks: []
  promoted_picks: 1

  attribution_days: 7

test-paths: [tests/dbt]
clean-targets: [target]

on-run-start:
  - "{{ check_settings() }}"
  - "{{ log_build_start() }}{{ empty_item_tables_that_are_off() }}"

on-run-end:
  - "{{ log_build_end(results) }}"
  - "{{ explain_failures(results) }}"

models:
  pickpost:
    +materialized: table
    staging:
      +materialized: view
      ledger:
        +tags: traffic
      logs:
        +tags: traffic
    input:
      +materialized: view
    kinds:
      +materialized: view
      machinery:
        +materialized: table
    traffic:
      +tags: traffic
    push:
      +post-hook: "{{ check_contract() }}"
    reporting:
      +tags: reporting

version: 2

# The contract with the sender, which reads these models and no others to make a push.
#
# A column that has a `data_type` is one that the sender reads, and a model that lacks it fails the build. The type `id`
# is the shop's own, a whole number or text. Columns that you add to push_customers or push_audience reach the templates
# as `customer.NAME`, and those of push_items or push_candidates as `pick.NAME`. A kind's item or a promoted one
# takes the value from push_offer_items or push_promotions, if that has the column too. A kind's own columns pass through
# push_offers, and reach its templates and phrases under their names.
#
# A model whose feature is off is not built, and the sender takes it for empty.
models:
  - name: push_settings
    description: One row, with the vars that the sender obeys.
    config:
      meta: {contract: 2}
    tests:
      - one_row
    columns:
      - name: contract
        data_type: integer
        description: The number above. A sender uses only the marts of its own contract.
      - name: marts
        data_type: text
        description: The models of this folder that are on, with spaces between them. The sender reads no other's table.
      - name: var_marks
        data_type: text
        description: A digest of each var as dbt_project.yml had it, whatever `--vars` said. A push stops if one has changed.
      - name: shop
        data_type: text
        description: The var `shop`. The sample shop is never mailed to a real relay.
      - name: timezone
        data_type: text
        description: The zone in which the sender counts days.
      - name: shop_url
        data_type: text
        description: The shop's site, or empty. The setting of this name overrides it.
      - name: language
        data_type: text
        description: The language in `push_phrases` that is the shop's own.
      - name: locale
        data_type: text
        description: The same with its region, if it has one, such as `de-at`.
      - name: currency
        data_type: text
        description: An ISO code, a sign, or empty. The setting of this name overrides it.
      - name: picks
        data_type: integer
        description: How many items a mail has.
      - name: favorite_picks
        data_type: integer
        description: How many of them come from the favorite category. The setting of this name overrides it.
      - name: promoted_picks
        data_type: integer
        description: The most promoted items in one mail.
      - name: repeat_after_days
        data_type: integer
        description: The least number of days before a customer may be mailed the same item again.
      - name: max_build_age_days
        data_type: integer
        description: For how many days after this build a push may use it.
      - name: max_complaint_rate
        data_type: double
        description: The share of complaints at which the brake trips. The setting of this name overrides it.
      - name: kinds
        data_type: text
        description: The campaigns and the kinds that are on, with spaces between them.
      - name: has_hours
        data_type: boolean
        description: Some mail is timely or keeps to hours, so that the shop is expected to push all day.
      - name: opens_at_minute
        data_type: integer
        description: The minute of the day at which `send_hours` begin.
      - name: open_minutes
        data_type: integer
        description: How long they last.
      - name: min_gap_hours
        data_type: integer
        description: The least time between a timely mail and any other.
      - name: max_mails_per_week
        data_type: integer
        description: The most mails in any seven days that hold a timely one.
      - name: tie_break
        data_type: text
        description: How a tie between categories was settled, for `sender explain`.
      - name: max_days_lapsed
        data_type: integer
        description: After how many days without an order a customer is left out, for `sender explain`.

  - name: push_customers
    description: One row per customer, as the shop has them at the moment of the push.
    columns:
      - name: customer_id
        data_type: id
        description: The shop's id.
      - name: name
        data_type: text
        description: How the mail addresses them.
      - name: email
        data_type: text
        description: Where the mail goes.
      - name: first_name
        data_type: text
        description: How the mail greets them, or null.
      - name: left_out_as
        data_type: text
        description: Why they get no mail although they are active, `marketplace` or `never_mail`. Otherwise null.
      - name: language
        data_type: text
        description: As the shop has it, which tells how their name is written. The mail goes by the one in `push_audience`.
      - name: is_active
        data_type: boolean
        description: Whether they may be mailed. Null counts as no.
      - name: may_track
        description: What the shop says of them, or null.
      - name: is_tracked
        data_type: boolean
        description: Whether their links lead through `sender serve`, which records the click.

  - name: push_loads
    description: One row per table that holds consent or stock, and that `sender load` has made.
    columns:
      - name: table_name
        data_type: text
        description: Its name in the shop's schema.
      - name: loaded_at
        data_type: timestamp
        description: When it was last loaded, in UTC.
      - name: max_age_days
        data_type: integer
        description: For how many days after that a push may use it.

  - name: push_closures
    description: One row while the shop is closed to visitors. Nobody is mailed then.
    columns:
      - name: cause
        data_type: text
        description: What the platform says.

  - name: push_returns
    description: One row per unsubscribe that its reader has outdated by signing up again. A push takes it off the ledger.
    columns:
      - name: address_hash
        data_type: text
        description: Of the address at which they left.
      - name: customer_id
        data_type: text
        description: The id under which they left, or empty for the suppression of the address itself.
      - name: left_at
        data_type: timestamp
        description: When they last left, in UTC. If the ledger has anything later, it stays as it is.

  - name: push_consent_records
    description: With `tell_the_shop`, one row per record of the platform that says yes to mail, as it is at the push.
    columns:
      - name: email
        data_type: text
        description: Whose it is.
      - name: consented_at
        data_type: timestamp
        description: When they said so, or null. A yes that is later than an unsubscribe is left alone.
      - name: schema_name
        data_type: text
        description: The shop's schema.
      - name: table_name
        data_type: text
        description: The table that holds it, or null if Shopify's API changes it.
      - name: key_name
        data_type: text
        description: The column by which its row is found.
      - name: key_value
        data_type: text
        description: That row's value in it, or the id of Shopify's customer.
      - name: field_name
        data_type: text
        description: The one column that is changed.
      - name: no_value
        data_type: text
        description: What that is set to.

  - name: push_people
    description: One row per person and other id whose new orders, mail and wishes count for them.
    tests:
      - grain: {columns: [person_id, linked_id]}
    columns:
      - name: person_id
        data_type: id
        description: The id under which they are mailed.
      - name: linked_id
        data_type: text
        description: The other id, which the shop may no longer have.

  - name: push_audience
    description: One row per customer who may be mailed, with when and in what order.
    tests:
      - grain: {columns: [customer_id]}
      - all_filled: {columns: [customer_id, segment, cooldown_days, is_held_out, value_order, send_order]}
    columns:
      - name: customer_id
        data_type: id
        description: The shop's id.
      - name: segment
        data_type: text
        description: From `customer_value`, or `new` for a customer who has not ordered.
      - name: ahp_score
        description: From `customer_value`.
      - name: favorite_category
        data_type: text
        description: Null if they have bought nothing that has a category.
      - name: favorite_category_number
        description: Its number in `shop_categories`.
      - name: language
        data_type: text
        description: The language in `push_phrases` in which they are written to.
      - name: text_locale
        data_type: text
        description: Their own language and region, by which their items are found in `push_item_texts`. Null if they have none.
      - name: locale
        data_type: text
        description: The same with their region, if it is known, by which prices are written.
      - name: last_mailed_on
        data_type: date
        description: The day on which a push last reached them, whatever came of it.
      - name: cooldown_began_on
        data_type: date
        description: The day on which they were last sent a mail or held out, timely mail aside, which `due_on` stands for.
      - name: last_rehearsed_on
        description: The day on which `sender push --prepub` last reached them.
      - name: pause_ends_on
        description: The day on which their pause ends, if they have asked for one.
      - name: cooldown_days
        data_type: integer
        description: How long a push holds them back after a mail that is later than `cooldown_began_on`.
      - name: due_on
        data_type: date
        description: >-
          The first day on which they may be mailed. Null leaves it to `cooldown_days`, so give a date to let them come
          sooner. It can lengthen a reader's own pause, and never shortens one.
      - name: picks_due_on
        data_type: date
        description: The first day for their ordinary mail, if they have seen all that there is. Other kinds do not wait for it.
      - name: prepub_due_on
        description: The same, for the traffic tasks of prepub.
      - name: is_held_out
        data_type: boolean
        description: They are in the holdout, so a push records their turn and sends nothing.
      - name: value_order
        data_type: integer
        description: 1 for the most valuable. `sender push --to` and `--prepub` go by it.
      - name: send_order
        data_type: integer
        description: >-
          A push goes from the lowest to the highest. Whoever it has reached since this build comes last, and those whom
          the relay keeps putting off are spread out.
      - name: variant
        data_type: text
        description: Theirs in the var `experiment`, or null.
      - name: variant_number
        description: Its number in `variant_settings`.
      - name: ranking
        description: The var of this name, or their variant's.
      - name: may_name_favorite
        description: They have a favorite category, and it is not private.
      - name: has_placeholder
        description: Their address is nobody's own, so that other ids at it may or may not be theirs.
      - name: is_slowed
        description: They have neither bought nor clicked through `slow_after_mails` mails.

  - name: push_offers
    description: >-
      One row per customer, kind and occasion that they may be sent. A push sends the first that may still go, and the
      ordinary mail is one of them.
    columns:
      - name: customer_id
        data_type: id
        description: The shop's id.
      - name: kind
        data_type: text
        description: One of the var `mails`, or a campaign's name.
      - name: occasion
        data_type: text
        description: A person gets a kind once for each. Empty if it has none.
      - name: priority
        data_type: integer
        description: A push tries the lowest first.
      - name: kind_mailed_on
        data_type: date
        description: When they last had this kind. A later day in the ledger ends an offer without an occasion.
      - name: has_items
        data_type: boolean
        description: It has rows in `push_offer_items`, and may not go once none of those is left.
      - name: has_ordinary_picks
        data_type: boolean
        description: The slots that the kind leaves free are filled with ordinary picks and promotions.
      - name: is_ended_by_purchase
        data_type: boolean
        description: It may not go once they have bought anything.
      - name: is_timely
        data_type: boolean
        description: It does not wait for the cooldown, and does not start one.
      - name: not_before
        data_type: timestamp
        description: When it may first go, on the shop's clock, or null.
      - name: not_after
        data_type: timestamp
        description: When it may go no longer, or null.
      - name: as_of
        data_type: timestamp
        description: Only purchases from then on count against it. Null counts all since the build.
      - name: min_days_apart
        data_type: integer
        description: How many days must have passed since they last had this kind, or null.
      - name: kind_due_on
        data_type: date
        description: The day on which so many have passed, by the mail that the build has counted.
      - name: link
        data_type: text
        description: Where its button leads, or null for no button.
      - name: picture
        data_type: text
        description: A picture above its heading, or null.
      - name: wording
        description: How the names of its phrases begin, if not with the kind's. It is there only if a kind has it.
        meta: {is_passed_on: true}

  - name: push_demand
    description: One row per kind or campaign, with how many it is meant for. A push and `sender check` look ahead by it.
    tests:
      - grain: {columns: [kind]}
    columns:
      - name: kind
        data_type: text
        description: The kind or the campaign.
      - name: occasion
        data_type: text
        description: A campaign's, or empty.
      - name: not_before
        data_type: timestamp
        description: A campaign's beginning, or null.
      - name: not_after
        data_type: timestamp
        description: Its end, or null.
      - name: readers
        data_type: integer
        description: How many customers it fits at the build.
      - name: is_sold_out
        data_type: boolean
        description: It is a campaign with items, and none of them can be offered at the build.
      - name: needs_code
        data_type: boolean
        description: It has had a pool of coupons, and so waits even if that has no row now.

  - name: push_coupons
    description: One row per code that the shop has at the moment of the push, given or not.
    columns:
      - name: kind
        data_type: text
        description: The kind or the campaign whose mail takes it. That mail does not go without one.
      - name: code
        data_type: text
        description: What the reader enters in the shop.
      - name: expires_on
        data_type: date
        description: Its last day, or null.

  - name: push_offer_items
    description: One row per offer and item that it is about. These lead the mail.
    columns:
      - name: customer_id
        data_type: id
        description: The shop's id.
      - name: kind
        data_type: text
        description: The offer's.
      - name: occasion
        data_type: text
        description: The offer's.
      - name: max_price
        data_type: double
        description: It is left out if it costs more at the push. Mostly null.
      - name: item_id
        data_type: id
        description: The shop's id.
      - name: variant_id
        data_type: text
        description: As in `push_candidates`.
      - name: weight
        data_type: double
        description: The chance of being drawn, against the offer's other items.
      - name: is_favorite
        data_type: boolean
        description: As in `push_candidates`.
      - name: reason_kind
        data_type: text
        description: As in `push_candidates`.
      - name: reason
        data_type: text
        description: As in `push_candidates`.

  - name: push_variants
    description: One row per variant of the running experiment, with what the sender does for it.
    tests:
      - grain: {columns: [variant]}
    columns:
      - name: experiment
        data_type: text
        description: The experiment's name.
      - name: variant
        data_type: text
        description: The variant's.
      - name: subject
        data_type: text
        description: A text or the name of a phrase, which replaces the subject. Null leaves it to the template.
      - name: template
        data_type: text
        description: A folder in templates/, whose files go before all others, or null.
      - name: favorite_picks
        data_type: integer
        description: Overrides the var and the setting, unless it is null.

  - name: push_candidates
    description: One row per customer and item that may be mailed to them. A push draws each mail from these.
    tests:
      - grain: {columns: [customer_id, item_id]}
    columns:
      - name: customer_id
        data_type: id
        description: The shop's id.
      - name: item_id
        data_type: id
        description: The shop's id.
      - name: variant_id
        data_type: text
        description: The row of `push_item_variants` that is shown in the item's place, and must be in stock. Mostly null.
      - name: tier
        data_type: integer
        description: >-
          A push draws from the lowest tier that has items left. Those to buy again are in 1, and go before the favorite
          category's slots. Personal picks are in 2, fallbacks in 3, and
          with `allow_repurchase` the other items that they have are in 4. What they have passed over comes back in 5.
      - name: weight
        data_type: double
        description: The chance of being drawn, against the others of its tier.
      - name: is_favorite
        data_type: boolean
        description: The item is in the customer's favorite category, so it can fill one of the `favorite_picks`.
      - name: reason_kind
        data_type: text
        description: What the reports group this pick by, in at most 32 characters.
      - name: reason
        data_type: text
        description: The sentence that tells the reader why they see the item.
      - name: reason_names
        data_type: text
        description: The title, brand or category in it, for another wording where a mail would say the same twice.

  - name: push_items
    description: One row per environment and available item, as the shop has it at the moment of the push.
    tests:
      - grain: {columns: [environment, item_id]}
    columns:
      - name: environment
        data_type: text
        description: "`prod`, or `prepub` for an item that a pre-release task promotes."
      - name: item_id
        data_type: id
        description: The shop's id.
      - name: brand
        meta: {is_passed_on: true}
        description: As in `input_items`. It reaches the templates as a column of your own does.
      - name: added_at
        meta: {is_passed_on: true}
        description: The same.
      - name: title
        data_type: text
        description: The item's name.
      - name: description
        data_type: text
        description: A few sentences about it, or null.
      - name: price
        data_type: decimal
        description: In the shop's currency, or null.
      - name: regular_price
        data_type: decimal
        description: What it costs when it is not on sale, or null.
      - name: has_price_range
        data_type: boolean
        description: The price is the lowest of several.
      - name: price_note
        data_type: text
        description: Text for beside the price, or null. `per_month` or `every_months 3` stands for the phrase `price_` and that.
      - name: is_private
        data_type: boolean
        description: It is named in no subject and no preview line.
      - name: product_id
        data_type: text
        description: Items that share it are variants, of which a mail shows one at most. Null if it has none.
      - name: url
        data_type: text
        description: The item's page. Only an http or https address becomes a link.
      - name: image_url
        data_type: text
        description: Its picture, likewise.

  - name: push_item_texts
    description: One row per item and `text_locale` for which it has a translation. What is null stays as in `push_items`.
    columns:
      - name: item_id
        data_type: id
        description: The shop's id.
      - name: locale
        data_type: text
        description: As `text_locale` in `push_audience`.
      - name: title
        data_type: text
        description: Its name in that language, or null.
      - name: description
        data_type: text
        description: Its description, or null.
      - name: url
        data_type: text
        description: Its page, or null.

  - name: push_item_variants
    description: One row per variant that can be bought at the moment of the push. Empty if no candidate names one.
    columns:
      - name: item_id
        data_type: id
        description: The product.
      - name: variant_id
        data_type: text
        description: As in `push_candidates`.
      - name: title
        data_type: text
        description: The product's name with the variant's.
      - name: price
        data_type: decimal
        description: What this variant costs.
      - name: regular_price
        data_type: decimal
        description: What it costs when it is not on sale, or null.
      - name: price_note
        data_type: text
        description: As in `push_items`.

  - name: push_phrases
    description: One row per language and phrase, for the templates.
    tests:
      - grain: {columns: [language, phrase]}
    columns:
      - name: language
        data_type: text
        description: A code in lower case, such as `de` or `pt-br`.
      - name: phrase
        data_type: text
        description: The name by which a template asks for it.
      - name: text
        data_type: text
        description: What the reader sees, with words in braces still to be filled in.

  - name: push_days_off
    description: One row per coming day on which a push sends nothing, by the var `days_without_mail`.
    tests:
      - grain: {columns: [calendar_day]}
    columns:
      - name: calendar_day
        data_type: date
        description: In the shop's timezone.

  - name: push_new_purchases
    description: >-
      One row per sale that the shop has now and the last build did not count. A push does not offer these.
    columns:
      - name: customer_id
        data_type: id
        description: Who bought.
      - name: item_id
        data_type: id
        description: What they bought, with a row for each of its variants.
      - name: purchased_at
        data_type: timestamp
        description: The latest that it can have been, on the shop's clock, or null.

  - name: push_traffic_settings
    description: One row, which `--select tag:traffic` renews.
    tests:
      - one_row
    columns:
      - name: var_marks
        data_type: text
        description: As in `push_settings`. A push goes by this one for the vars of promotions and logs.

  - name: push_quotas
    description: One row per quota and period. A push counts it down against the ledger.
    tests:
      - grain: {columns: [quota_id, starts_on]}
      - all_filled: {columns: [task_id, quota_id, starts_on, ends_on, remaining, share, counted_through]}
    columns:
      - name: environment
        data_type: text
        description: "`prod` or `prepub`."
      - name: task_id
        data_type: integer
        description: The task's place in the var `traffic_tasks`.
      - name: quota_id
        data_type: integer
        description: A task has one quota for each item, or one for them all.
      - name: starts_on
        data_type: date
        description: The period's first day.
      - name: ends_on
        data_type: date
        description: Its last day.
      - name: goal
        description: The target for this period, in the task's own event.
      - name: achieved
        description: How many of those events have been counted.
      - name: remaining
        data_type: double
        description: The exposures that are still needed.
      - name: share
        data_type: double
        description: For a share task, how much each further pick to its audience adds to `remaining`. Otherwise 0.
      - name: is_cap
        data_type: boolean
        description: Ordinary picks too must stop when nothing remains.
      - name: is_for_everyone
        data_type: boolean
        description: False if only the customers in `push_task_customers` count.
      - name: counted_through
        data_type: integer
        description: The last delivery that `remaining` takes into account.

  - name: push_quota_items
    description: One row per traffic task and item that counts toward it.
    tests:
      - grain: {columns: [task_id, item_id]}
    columns:
      - name: task_id
        data_type: integer
        description: The task.
      - name: quota_id
        data_type: integer
        description: The quota that the item counts toward.
        tests:
          - relationships: {to: "ref('push_quotas')", field: quota_id}
      - name: item_id
        data_type: id
        description: The shop's id.

  - name: push_task_customers
    description: One row per traffic task that is not for everyone, and customer whom it is for.
    tests:
      - grain: {columns: [task_id, customer_id]}
    columns:
      - name: task_id
        data_type: integer
        description: The task.
      - name: customer_id
        data_type: id
        description: The shop's id.

  - name: push_promotions
    description: One row per customer and promoted item that they could be shown.
    tests:
      - grain: {columns: [environment, customer_id, item_id]}
      - all_filled: {columns: [customer_id, item_id, promotion_order, is_allotted, reason_kind, reason]}
    columns:
      - name: environment
        data_type: text
        description: "`prod` or `prepub`."
        tests:
          - accepted_values: {values: [prod, prepub]}
      - name: customer_id
        data_type: id
        description: The shop's id.
      - name: item_id
        data_type: id
        description: The shop's id.
      - name: promotion_order
        data_type: integer
        description: The best offers have the lowest numbers.
      - name: is_allotted
        data_type: boolean
        description: >-
          A push gives these first. The others are reserves, for what a refused recipient, a limit or a later day leaves
          of a quota.
      - name: affinity
        description: How well the item fits the customer's history.
      - name: is_favorite
        description: The item is in the customer's favorite category.
      - name: reason_kind
        data_type: text
        description: As in `push_candidates`.
      - name: reason
        data_type: text
        description: As in `push_candidates`.

  - name: ledger_marks
    description: >-
      One row per checkpoint of the ledger that a build or a push has seen. A push refuses a ledger that lacks one. It
      ignores `--full-refresh`.
    tests:
      - grain: {columns: [token]}
    columns:
      - name: token
        data_type: text
        description: Random, so that a restored ledger cannot make it again.
      - name: kind
        data_type: text
        description: "What the ledger did: a `push` or a `suppression`. After a restore also `lost` or `lost_push`."
      - name: made_at
        data_type: timestamp
        description: In UTC.

  - name: seen_suppressions
    description: >-
      One row per suppressed address, customer who left or paused at an address, and forgotten customer.
      `sender ledger restored` brings back from here what the ledger has lost.
    tests:
      - grain: {columns: [address_hash, customer_id]}
    columns:
      - name: address_hash
        data_type: text
        description: Empty in the row of a forgotten customer.
      - name: customer_id
        data_type: text
        description: Empty in the row of an address.
      - name: cause
        data_type: text
        description: As in `suppressed_customers`, or `pause`.

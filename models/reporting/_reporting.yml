version: 2

models:
  - name: rpt_traffic_tasks
    description: One row per quota, with its progress, and the shortfall that today's mail cannot close and why.
    tests:
      - grain: {columns: [environment, task, item_id]}
    columns:
      - name: environment
        description: Either `prod` or `prepub`.
      - name: task
        description: The task's name.
      - name: kind
        description: Either `quantity` or `share`.
      - name: event
        description: What the task counts, which is `expose`, `click` or `like`.
      - name: target
        description: As the task gives it.
      - name: period_starts_on
        description: The first day of the current period, or of the last if the task has ended.
      - name: period_ends_on
        description: That period's last day.
      - name: item_id
        description: The quota's item. Null if the task's items share one quota.
      - name: title
        description: That item's title.
      - name: goal
        description: The target for this period, in events.
      - name: achieved
        description: How many have been counted.
      - name: allotted
        description: The promotions that today's mail is to give it.
      - name: shortfall
        description: What will still be missing after those.
      - name: cause
        description: Why, in words. Null if nothing will be.

  - name: rpt_traffic_totals
    description: One row per traffic task, with its quotas added up.
    tests:
      - grain: {columns: [environment, task]}
    columns:
      - name: environment
        description: Either `prod` or `prepub`.
      - name: task
        description: The task's name.
      - name: kind
        description: Either `quantity` or `share`.
      - name: event
        description: What the task counts, which is `expose`, `click` or `like`.
      - name: target
        description: As the task gives it.
      - name: period_starts_on
        description: The first day of the current period, or of the last if the task has ended.
      - name: period_ends_on
        description: That period's last day.
      - name: quotas
        description: How many quotas the task has.
      - name: quotas_short
        description: How many of them have a shortfall.
      - name: goal
        description: The sum of their goals.
      - name: achieved
        description: The sum of what each has achieved, up to its goal.
      - name: shortfall
        description: The sum of their shortfalls.

  - name: rpt_sample_mail
    description: One row per candidate of the most valuable customer who has any. It does not say who that is.
    tests:
      - grain: {columns: [item_id]}
    columns:
      - name: segment
        description: The customer's.
      - name: language
        description: The customer's.
      - name: locale
        description: The customer's.
      - name: favorite_category
        description: The customer's.
      - name: item_id
        description: The candidate.
      - name: tier
        description: As in `push_candidates`.
      - name: weight
        description: As in `push_candidates`.
      - name: is_favorite
        description: As in `push_candidates`.
      - name: reason_kind
        description: As in `push_candidates`.
      - name: reason
        description: As in `push_candidates`.

  - name: rpt_first_purchases
    description: One row per customer and available item that they have bought. `sender backtest` scores against it.
    columns:
      - name: customer_id
        description: Who bought.
      - name: item_id
        description: What they bought.
      - name: first_bought_at
        description: When they first did.
      - name: customer_since
        description: When they first bought any available item.

  - name: rpt_attributed_purchases
    description: One row per purchase of a mailed item within `attribution_days` of the mail, less refunds.
    tests:
      - grain: {columns: [purchase_id]}
    columns:
      - name: purchase_id
        description: The line's id in the shop.
      - name: customer_id
        description: Who bought.
      - name: item_id
        description: What they bought.
      - name: purchased_at
        description: On the shop's clock.
      - name: amount
        description: What they paid, less refunds.
      - name: delivery_id
        description: The latest mail that showed them the item.
      - name: position
        description: The item's place in that mail.

  - name: rpt_weekly_mail
    description: >-
      One row per week of sending, segment and kind of reason, with the mail and all that followed from it.
    tests:
      - grain: {columns: [week_start, segment, reason_kind]}
    columns:
      - name: week_start
        description: The Monday of the week in which the mail was sent.
      - name: segment
        description: The reader's at that time.
      - name: reason_kind
        description: The pick's. What happens to a whole mail counts under its first pick.
      - name: deliveries
        description: Mails that were sent, have failed or are in doubt.
      - name: sent
        description: Mails that the relay took and that have not bounced.
      - name: failed
        description: Mails that were refused for good or bounced, and customers without a usable address.
      - name: in_doubt
        description: Mails that may or may not have arrived.
      - name: held_out
        description: Turns of customers in the holdout.
      - name: unsubscribes
        description: Mails whose reader unsubscribed.
      - name: bounces
        description: Mails that bounced for good.
      - name: complaints
        description: Mails that their reader marked as spam.
      - name: picks
        description: Items shown in mails that may have arrived.
      - name: clicks
        description: Picks whose link a person followed.
      - name: scanner_clicks
        description: Picks whose link a security gateway followed.
      - name: purchases
        description: Purchases of a mailed item, from `rpt_attributed_purchases`.
      - name: revenue
        description: What those purchases came to, less refunds.

  - name: rpt_delivery_health
    description: One row per week of sending, with the rates that mailbox providers watch.
    tests:
      - grain: {columns: [week_start]}
    columns:
      - name: week_start
        description: The Monday of the week in which the mail was sent.
      - name: deliveries
        description: Mails that were sent, have failed or are in doubt.
      - name: sent
        description: Mails that the relay took and that have not bounced.
      - name: failed
        description: Mails that were refused for good or bounced, and customers without a usable address.
      - name: in_doubt
        description: Mails that may or may not have arrived.
      - name: unsubscribes
        description: Mails whose reader unsubscribed.
      - name: bounces
        description: Mails that bounced for good.
      - name: complaints
        description: Mails that their reader marked as spam.
      - name: clicks
        description: Picks whose link a person followed.
      - name: unsubscribe_rate
        description: Unsubscribes per mail sent.
      - name: bounce_rate
        description: Bounces per delivery.
      - name: complaint_rate
        description: Complaints per mail sent.

  - name: rpt_holdout_customers
    description: One row per customer in the present holdout trial, with their revenue since.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - name: customer_id
        description: The shop's id.
      - name: is_held_out
        description: Their group, which stays theirs after a bounce or an unsubscribe.
      - name: assigned_at
        description: When a push of this trial first reached them.
      - name: revenue
        description: All that they have spent since, less refunds.

  - name: rpt_lift
    description: >-
      One row: revenue per customer, mailed against held out, with a 95% interval and a verdict.
    tests: [one_row]
    columns:
      - name: mailed_customers
        description: How many customers of the trial were mailed.
      - name: held_out_customers
        description: How many were held out.
      - name: mailed_revenue_per_customer
        description: The mean revenue of the mailed.
      - name: held_out_revenue_per_customer
        description: The mean revenue of the held out.
      - name: lift
        description: The difference. Null while a group has too few buyers.
      - name: lift_low
        description: The lower end of its 95% interval.
      - name: lift_high
        description: The upper end.
      - name: verdict
        description: What the report says of it. The page has words for these values alone.
        tests:
          - accepted_values: {values: [lift, loss, cannot_tell, too_few_buyers, no_holdout]}

  - name: rpt_headline
    description: One row, with the totals of all production mail.
    tests: [one_row]
    columns:
      - name: built_on
        description: The day of this build.
      - name: is_simulated
        description: The var `simulated_responses`.
      - name: attribution_days
        description: The var of that name.
      - name: audience
        description: How many customers may be mailed.
      - name: weeks
        description: How many weeks have had mail.
      - name: sent
        description: Mails that the relay took and that have not bounced.
      - name: picks
        description: Items shown in mails that may have arrived.
      - name: clicks
        description: Picks whose link a person followed.
      - name: scanner_clicks
        description: Picks whose link a security gateway followed.
      - name: purchases
        description: Purchases of a mailed item, from `rpt_attributed_purchases`.
      - name: unsubscribes
        description: Mails whose reader unsubscribed.
      - name: bounces
        description: Mails that bounced for good.
      - name: complaints
        description: Mails that their reader marked as spam.
      - name: revenue
        description: What those purchases came to, less refunds.
      - name: clicks_per_mail
        description: Clicks per mail sent.
      - name: complaint_rate
        description: Complaints per mail sent.

  - name: rpt_favorite_categories
    description: One row per category that is somebody's favorite.
    tests:
      - grain: {columns: [category]}
    columns:
      - name: category
        description: Its name.
      - name: customers
        description: How many customers have it as their favorite.
      - name: by_tie_break
        description: For how many of them a tie had to be broken.
      - name: place
        description: 1 for the category with the most.

  - name: rpt_segments
    description: One row per segment, with its size and mean customer.
    tests:
      - grain: {columns: [segment]}
    columns:
      - name: segment
        description: Its name.
      - name: customers
        description: How many customers this row stands for.
      - name: recency_days
        description: Their mean days since the last order.
      - name: frequency
        description: Their mean number of orders.
      - name: monetary
        description: Their mean spend.
      - name: ahp_score
        description: Their mean score.

  - name: rpt_segment_map
    description: One row per segment and cell of recency and spend.
    columns:
      - name: segment
        description: Its name.
      - name: customers
        description: How many customers this row stands for.
      - name: recency_days
        description: Their mean days since the last order.
      - name: frequency
        description: Their mean number of orders.
      - name: monetary
        description: Their mean spend.

version: 2

models:
  - name: rpt_traffic_tasks
    description: One row per quota, with its progress, and the shortfall that the next mail cannot close and why.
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
      - name: has_mail
        description: False if all its days are in `days_without_mail`. It then has no shortfall.
      - name: next_mail_day
        description: The day that the promotions are planned for, which is today unless that is a day without mail.
      - name: item_id
        description: The quota's item. Null if the task's items share one quota.
      - name: title
        description: That item's title.
      - name: goal
        description: The target for this period, in events.
      - name: achieved
        description: How many have been counted.
      - name: allotted
        description: The promotions that the next day with mail is to give it, if that day lies in the period.
      - name: shortfall
        description: What will still be missing after those.
      - name: cause
        description: Why, in words. Null if nothing will be.
      - name: place
        description: The row's place in the report.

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
      - name: has_mail
        description: False if all its days are in `days_without_mail`. It then has no shortfall.
      - name: next_mail_day
        description: The day that the promotions are planned for, which is today unless that is a day without mail.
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
      - name: due_by_now
        description: The sum of what an even pace asks of its quotas by now.
      - name: standing
        description: That of its worst quota in `rpt_traffic_pace`.
      - name: has_ended
        description: Its last day has passed.
      - name: purchases
        description: Purchases of its items after a mail of its days and audience showed them.
      - name: revenue
        description: What those purchases came to, less refunds.

  - name: rpt_traffic_periods
    description: One row for each of a task's last eight days or weeks, counted by the task as it is written now.
    tests:
      - grain: {columns: [environment, task, starts_on]}
    columns:
      - name: environment
        description: Either `prod` or `prepub`.
      - name: task
        description: The task's name.
      - name: starts_on
        description: The period's first day.
      - name: ends_on
        description: Its last.
      - name: goal
        description: The sum of the goals of its quotas.
      - name: achieved
        description: The sum of what each has achieved, up to its goal.
      - name: was_met
        description: Every quota reached its goal. Null if not, in a period that had no day with mail.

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
      - name: text_locale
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
      - name: variant_id
        description: As in `push_candidates`.
      - name: reason_names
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
      - name: last_bought_at
        description: When they last did.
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
      - name: push_day
        description: The day of that mail.

  - name: rpt_answers
    description: One row per answer that a real mail drew.
    columns:
      - name: push_day
        description: The day of the mail.
      - name: kind
        description: The kind of mail.
      - name: segment
        description: The customer's segment when they were mailed.
      - name: reason_kind
        description: That of the pick, or of the first pick for an answer to the whole mail.
      - name: answer
        description: One of unsubscribe, bounce, complaint, click, scan and purchase.
      - name: amount
        description: What a purchase brought in, less refunds; otherwise 0.

  - name: rpt_weekly_mail
    description: >-
      One row per week of sending, kind of mail, segment and kind of reason, with the mail and all that followed from it.
    tests:
      - grain: {columns: [week_start, kind, segment, reason_kind]}
    columns:
      - name: week_start
        description: The Monday of the week in which the mail was sent.
      - name: kind
        description: The mail's, such as `picks` or `reorder`.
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
      - name: put_off
        description: Mails that the relay deferred, so that their customers stayed due.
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
      - name: tracked
        description: Sent mails whose links were tracked.
      - name: refusals
        description: >-
          Mails that the relay took and a provider then refused, for the sender's sake and not the address's.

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
      - name: put_off
        description: Mails that the relay deferred, so that their customers stayed due.
      - name: unsubscribes
        description: Mails whose reader unsubscribed.
      - name: bounces
        description: Mails that bounced for good.
      - name: complaints
        description: Mails that their reader marked as spam.
      - name: clicks
        description: Picks whose link a person followed.
      - name: has_many_unsubscribes
        description: They are clearly over 1% of the mails sent.
      - name: has_many_bounces
        description: They are clearly over 2% of the deliveries.
      - name: unsubscribe_rate
        description: Unsubscribes per mail sent.
      - name: bounce_rate
        description: Bounces per delivery.
      - name: complaint_rate
        description: Complaints per mail sent.
      - name: refusals
        description: >-
          Mails that the relay took and a provider then refused, for the sender's sake and not the address's.
      - name: tracked
        description: Sent mails whose links were tracked.
      - name: has_many_refusals
        description: They are clearly over 2% of the deliveries.
      - name: refusal_rate
        description: Refusals per delivery.
      - name: purchases
        description: Purchases of a mailed item, from `rpt_attributed_purchases`.
      - name: revenue
        description: What those purchases came to, less refunds.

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
      - name: counts_until
        description: The time of the build or, if the holdout has ended, of the first mail to somebody who was held out.
      - name: revenue
        description: All that they have spent since, less refunds.
      - name: order_days
        description: On how many days they have bought since.
      - name: earlier_revenue
        description: What they spent in the year before.
      - name: first_push_id
        description: The trial's first push that held anybody out.
      - name: last_push_id
        description: Its last.

  - name: rpt_holdout_kinds
    description: One row per customer in the holdout trial and kind of mail of which they had a turn in it.
    tests:
      - grain: {columns: [customer_id, kind]}
    columns:
      - name: customer_id
        description: The shop's id.
      - name: kind
        description: The kind that they were mailed, or would have been.
      - name: is_held_out
        description: Their group in `rpt_holdout_customers`.
      - name: revenue
        description: All that they spent within `attribution_days` after those turns, less the refunds of those days.
      - name: order_days
        description: On how many of those days they bought.
      - name: earlier_revenue
        description: What they spent in the year before the trial reached them.

  - name: rpt_holdout_lifts
    description: One row for all mail and one per kind, with the mailed against the held out.
    columns:
      - name: trial
        description: Either `holdout`, for all mail, or `kind:` followed by a kind.
      - name: mailed_customers
        description: As in `rpt_lift`.
      - name: held_out_customers
        description: As in `rpt_lift`.
      - name: mailed_revenue_per_customer
        description: As in `rpt_lift`.
      - name: held_out_revenue_per_customer
        description: As in `rpt_lift`.
      - name: lift
        description: As in `rpt_lift`.
      - name: lift_low
        description: As in `rpt_lift`.
      - name: lift_high
        description: As in `rpt_lift`.
      - name: verdict
        description: As in `rpt_lift`.
      - name: bounded_customers
        description: As in `rpt_lift`.

  - name: rpt_experiment_mails
    description: One row per mail of the running experiment, since its variants last changed.
    tests:
      - grain: {columns: [delivery_id]}
    columns:
      - name: delivery_id
        description: The ledger's.
      - name: customer_id
        description: Whom it was for.
      - name: may_have_arrived
        description: It was sent, or is in doubt.
      - name: sent_at
        description: On the shop's clock.

  - name: rpt_experiment_customers
    description: One row per customer in the running experiment, with what they have done since it began.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - name: customer_id
        description: The shop's id.
      - name: variant
        description: Theirs, which stays so after a bounce or an unsubscribe.
      - name: assigned_at
        description: When the experiment's first mail was sent.
      - name: mails
        description: How many of its mails they were sent.
      - name: clicks
        description: The picks in those that they followed.
      - name: unsubscribes
        description: 1 if they left by one of them, or complained of it.
      - name: revenue
        description: All that they have spent since, less refunds.
      - name: order_days
        description: On how many days they have bought since.
      - name: earlier_revenue
        description: What they spent in the year before.

  - name: rpt_outcomes
    description: >-
      One row per trial, measure and customer: the holdout, its kinds of mail and the experiment in one shape.
    columns:
      - name: trial
        description: One of `holdout`, `experiment`, and `kind:` followed by a kind of mail.
      - name: measure
        description: One of `revenue`, `clicks` and `unsubscribes`.
      - name: group_name
        description: A variant, `mailed` or `held_out`.
      - name: outcome
        description: The customer's value of the measure since the trial began, or for a kind in the days after its turns.
      - name: earlier_outcome
        description: Their revenue in the year before, or 0 for the other measures.
      - name: events
        description: The days with an order, the clicks or the unsubscribes behind it.

  - name: rpt_groups
    description: One row per trial, measure and group, with its mean, and the same mean adjusted for earlier spend.
    tests:
      - grain: {columns: [trial, measure, group_name]}
    columns:
      - name: trial
        description: One of `holdout`, `experiment`, and `kind:` followed by a kind of mail.
      - name: measure
        description: One of `revenue`, `clicks` and `unsubscribes`.
      - name: group_name
        description: A variant, `mailed` or `held_out`.
      - name: customers
        description: How many are in the group.
      - name: responders
        description: How many of them have bought, clicked or left.
      - name: events
        description: How often, in all.
      - name: mean_outcome
        description: The plain mean.
      - name: adjusted_mean
        description: The mean of the bounded outcomes, had the group spent as much before as all groups together.
      - name: variance_of_mean
        description: Of the adjusted mean.
      - name: third_moment_of_mean
        description: Which says how skewed its errors are.
      - name: bounded_customers
        description: How many count with the bound in `rpt_bounds`, and not with their own outcome.

  - name: rpt_differences
    description: One row per trial, measure and pair of groups, with an interval that holds under repeated looks.
    tests:
      - grain: {columns: [trial, measure, group_name, other_group_name]}
    columns:
      - name: trial
        description: One of `holdout`, `experiment`, and `kind:` followed by a kind of mail.
      - name: measure
        description: One of `revenue`, `clicks` and `unsubscribes`.
      - name: group_name
        description: A variant, `mailed` or `held_out`.
      - name: other_group_name
        description: The group that it is held against.
      - name: difference
        description: How much more it has per customer. Null while too few have responded.
      - name: low
        description: The interval's lower end.
      - name: high
        description: Its upper end.
      - name: verdict
        description: One of `more`, `less`, `cannot_tell` and `too_few`.
      - name: leaning
        description: Either `more` or `less` if the difference is over 1.64 standard errors, which is no claim. Otherwise null.

  - name: rpt_experiment
    description: One row per variant of the running experiment.
    tests:
      - grain: {columns: [variant]}
    columns:
      - name: experiment
        description: The experiment's name.
      - name: variant
        description: The variant's.
      - name: began_at
        description: When the experiment's first mail was sent.
      - name: customers
        description: How many have this variant, mailed or not.
      - name: mails
        description: How many mails they were sent.
      - name: clicks_per_customer
        description: Their mean clicks.
      - name: wins_on_clicks
        description: It has clearly more than each other variant.
      - name: unsubscribes_per_customer
        description: The share who have left or complained.
      - name: wins_on_unsubscribes
        description: It has clearly fewer than each other variant.
      - name: revenue_per_customer
        description: Their mean spend.
      - name: wins_on_revenue
        description: It has clearly more than each other variant.
      - name: changes
        description: What the variant sets, as text. Null for the mail as it is.
      - name: unsubscribes
        description: How many have left or complained.
      - name: has_loss
        description: It is clearly worse than the baseline on one measure.
      - name: advice
        description: Either `baseline`, for the variant that the others are held against, or `switch`, `wait` or `stop`.

  - name: rpt_kinds
    description: One row per kind of mail, with the totals of `rpt_weekly_mail`, and its lift if there is a holdout.
    tests:
      - grain: {columns: [kind]}
    columns:
      - name: kind
        description: Such as `picks` or `reorder`.
      - name: sent
        description: Mails that the relay took and that have not bounced.
      - name: clicks
        description: Picks whose link a person followed.
      - name: purchases
        description: Purchases of a mailed item.
      - name: unsubscribes
        description: Mails whose reader unsubscribed.
      - name: revenue
        description: What those purchases came to, less refunds.
      - name: tracked
        description: Sent mails whose links were tracked.
      - name: mailed_customers
        description: How many mailed customers had a turn of this kind in the holdout trial. Null if nobody had one.
      - name: held_out_customers
        description: How many held-out customers had one. Null if nobody had one.
      - name: lift
        description: How much more each of the mailed spent within `attribution_days` after those turns. Null without a holdout or enough buyers.
      - name: lift_low
        description: The lower end of its 95% interval.
      - name: lift_high
        description: The upper end.
      - name: verdict
        description: As in `rpt_lift`. It is `no_holdout` if nobody was held out of this kind.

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
        description: The difference, adjusted for what each group spent before. Null while a group has too few buyers.
      - name: lift_low
        description: The lower end of its 95% interval.
      - name: lift_high
        description: The upper end.
      - name: verdict
        description: What the report says of it. The page has words for these values alone.
        tests:
          - accepted_values: {values: [lift, loss, cannot_tell, too_few_buyers, no_holdout]}
      - name: total_lift
        description: The lift of all the mailed together.
      - name: total_lift_low
        description: The lower end of its interval.
      - name: total_lift_high
        description: The upper end.
      - name: bound
        description: The most that one customer counts with.
      - name: bounded_customers
        description: How many spent more, or had more refunded.
      - name: began_at
        description: When the trial reached its first customer.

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
      - name: customers
        description: How many customers the shop has.
      - name: active_customers
        description: How many of them allow mail, by the shop.
      - name: ordering_customers
        description: How many customers have ordered, whether they allow mail or not.
      - name: put_off
        description: Mails that the relay deferred, so that their customers stayed due.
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
      - name: tracked
        description: Sent mails whose links were tracked.
      - name: refusals
        description: >-
          Mails that the relay took and a provider then refused, for the sender's sake and not the address's.
      - name: reports
        description: The names of the reports that this build has made.
      - name: holdout
        description: The var of that name.
      - name: first_mail_day
        description: The day of the first push that reached anybody.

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

  - name: rpt_traffic_pace
    description: One row per quota, judged by how much of its period has gone.
    tests:
      - grain: {columns: [environment, task, item_id]}
    columns:
      - name: environment
        description: Either `prod` or `prepub`.
      - name: task
        description: The task's name.
      - name: item_id
        description: As in `rpt_traffic_tasks`.
      - name: place
        description: As in `rpt_traffic_tasks`.
      - name: due_by_now
        description: The part of the goal that falls on the whole weeks gone; all of it for a share, and on the last day with mail.
      - name: standing
        description: One of `not_begun`, `under_way`, `on_pace`, `behind`, `no_mail`, `met` and `missed`.
      - name: remedy
        description: What would close its shortfall. Null if it has none.

  - name: rpt_bounds
    description: One row per trial and measure, with the most that one customer counts with.
    tests:
      - grain: {columns: [trial, measure]}
    columns:
      - name: trial
        description: As in `rpt_outcomes`.
      - name: measure
        description: As in `rpt_outcomes`.
      - name: bound
        description: The highest outcome after the top one in a hundred of those above zero, or the top two. Null if there is none.
      - name: earlier_bound
        description: The same for the year before.

  - name: rpt_recent_weeks
    description: One row for this week and each of the two before it, with what its mail brought.
    tests:
      - grain: {columns: [weeks_ago]}
    columns:
      - name: weeks_ago
        description: 1 for the last whole week.
      - name: week_start
        description: Its Monday.
      - name: week_end
        description: Its Sunday.
      - name: sent
        description: Mails that the relay took and that have not bounced.
      - name: tracked
        description: Sent mails whose links were tracked.
      - name: clicks
        description: Picks whose link a person followed.
      - name: purchases
        description: Purchases of a mailed item, from `rpt_attributed_purchases`.
      - name: revenue
        description: What those purchases came to, less refunds.
      - name: unsubscribes
        description: Mails whose reader unsubscribed.
      - name: counts_until
        description: The last day on which its mail can still be credited with a purchase. Null once that has passed.

  - name: rpt_products
    description: One row per item that was bought after a mail showed it.
    tests:
      - grain: {columns: [item_id]}
    columns:
      - name: item_id
        description: The shop's id.
      - name: title
        description: Null if the shop no longer has the item.
      - name: purchases
        description: Purchases of a mailed item, from `rpt_attributed_purchases`.
      - name: revenue
        description: What those purchases came to, less refunds.
      - name: last_week_purchases
        description: Those that followed a mail of the last whole week.
      - name: last_week_revenue
        description: What they came to.

  - name: rpt_campaigns
    description: One row per campaign in the var `campaigns`, with what it brought.
    tests:
      - grain: {columns: [kind]}
    columns:
      - name: kind
        description: The campaign's name.
      - name: not_before
        description: When it begins.
      - name: sent
        description: Mails that the relay took and that have not bounced.
      - name: tracked
        description: Sent mails whose links were tracked.
      - name: clicks
        description: Picks whose link a person followed.
      - name: purchases
        description: Purchases of a mailed item, from `rpt_attributed_purchases`.
      - name: revenue
        description: What those purchases came to, less refunds.
      - name: unsubscribes
        description: Mails whose reader unsubscribed.
      - name: buyers
        description: Its readers who bought anything within `attribution_days`.
      - name: spent
        description: All that they bought in those days, less refunds.

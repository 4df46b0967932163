version: 2

models:
  - name: ahp_comparisons
    description: Each typed judgment as a number, in both directions.

  - name: ahp_weights
    description: >-
      One row per criterion, with its weight (the mean of the normalized columns), and the matrix's λ, CI and CR.
    tests:
      - grain: {columns: [criterion]}
    columns:
      - name: criterion
        description: Recency, frequency or monetary.
      - name: weight
        description: Its part in `ahp_score`. The three add up to 1.
      - name: lambda_max
        description: The matrix's largest eigenvalue, which is 3 if the judgments agree fully.
      - name: consistency_index
        description: How far that lies above 3, halved.
      - name: consistency_ratio
        description: The index over that of random judgments. The build fails from 0.1 up.

  - name: customer_rfm
    description: >-
      One row per customer who has ordered: days since the last order, distinct orders, and spend net of refunds.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - name: customer_id
        description: The customer.
      - name: recency_days
        description: The days from their last order to the shop's latest.
      - name: frequency
        description: How many orders they have made.
      - name: monetary
        description: What they have spent, net of refunds.
      - name: first_ordered_at
        description: When they first ordered.
      - name: last_ordered_at
        description: When they last ordered.
      - name: order_days
        description: On how many days they have ordered.

  - name: customer_stages
    description: One row per customer who has ordered, with their rhythm, and where they stand by it today.
    tests:
      - grain: {columns: [customer_id]}

  - name: customer_scores
    description: One row per customer who has ordered, with each feature scaled from 0 to 1, and their weighted sum.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - name: customer_id
        description: The customer.
      - name: scaled_recency
        description: Recency, from 0 to 1.
      - name: scaled_frequency
        description: Frequency, from 0 to 1.
      - name: scaled_monetary
        description: Spend, from 0 to 1.
      - name: ahp_score
        description: The weighted sum of their scaled recency, frequency and spend.
      - name: r
        description: Scaled recency, in millionths.
      - name: f
        description: Scaled frequency, in millionths.
      - name: m
        description: Scaled spend, in millionths.

  - name: segment_starts
    description: One row per center, where k-means starts.
    tests:
      - grain: {columns: [center_number]}

  - name: segment_centers
    description: One row per center, where k-means settles, in millionths of each scaled feature.
    tests:
      - grain: {columns: [center_number]}
    columns:
      - name: center_number
        description: The center's number.
      - name: r
        description: Scaled recency, in millionths.
      - name: f
        description: Scaled frequency, in millionths.
      - name: m
        description: Scaled spend, in millionths.

  - name: customer_value
    description: >-
      One row per customer who has ordered, with segment, score and rank within the segment. Ties share a rank.
    tests:
      - grain: {columns: [customer_id]}
    columns:
      - name: customer_id
        description: The shop's id.
      - name: recency_days
        description: Days from their last order to the shop's latest purchase.
      - name: frequency
        description: How many orders they have made and kept.
      - name: monetary
        description: What they have spent, less refunds.
      - name: segment
        description: One of `high`, `regular`, `regular_2` and so on, and `low`.
      - name: ahp_score
        description: From 0 to 1, by the weights in `ahp_weights`.
      - name: segment_rank
        description: 1 for the best score in the segment. Ties share a rank.
      - name: stage
        description: One of `first_order`, `active`, `lapsing` and `lapsed`, by the days since their last order.
      - name: rhythm_days
        description: Their mean days from one order to the next, or the shop's median if they have too few orders.
      - name: first_ordered_on
        description: The day of their first order.
      - name: last_ordered_on
        description: The day of their latest.

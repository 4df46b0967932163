version: 2

models:
  - name: ahp_comparisons
    description: Each typed judgment as a number, in both directions.

  - name: ahp_weights
    description: >-
      One row per criterion, with its weight (the mean of the normalized columns), and the matrix's λ, CI and CR.
    tests:
      - grain: {columns: [criterion]}

  - name: customer_rfm
    description: >-
      One row per customer who has ordered: days since the last order, distinct orders, and spend net of refunds.
    tests:
      - grain: {columns: [customer_id]}

  - name: customer_scores
    description: One row per customer who has ordered, with each feature scaled from 0 to 1, and their weighted sum.
    tests:
      - grain: {columns: [customer_id]}

  - name: segment_starts
    description: One row per center, where k-means starts.
    tests:
      - grain: {columns: [center_number]}

  - name: segment_centers
    description: One row per center, where k-means settles, in millionths of each scaled feature.
    tests:
      - grain: {columns: [center_number]}

  - name: customer_value
    description: >-
      One row per customer who has ordered, with segment, score and rank within the segment. Ties share a rank.
    tests:
      - grain: {columns: [customer_id]}

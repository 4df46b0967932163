{{ config(materialized='view') }}

select
    candidates.customer_id,
    candidates.is_practice,
    candidates.is_favorite,
    candidates.item_number,
    candidates.votes > 0 as has_votes,
    candidates.voter_steps_back,
    candidates.lookalike_steps_back,
    items.item_id,
    items.title_number,

    -- Each further column is a signal, and gets a weight. Logarithms, as twice as much matters alike at any size.
    ln(1 + items.new_buyers) as short_trend,
    ln(1 + items.long_new_buyers) as long_trend,
    ln(1 + items.buyers) as all_time_buyers,
    ln(1 + candidates.latest_votes / 2) as near_latest_items,
    ln(1 + candidates.votes) as bought_together,
    ln(1 + candidates.category_liking) as category_share,
    ln(1 + 3 * candidates.likeness) as title_words,
    candidates.brand_votes as same_brand,
    items.newness as newly_added

from {{ ref('ranking_candidates') }} as candidates
{{ then_join() }} {{ ref('item_trend') }} as items on candidates.item_number = items.item_number

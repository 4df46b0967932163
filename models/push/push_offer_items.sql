{{ config(enabled=uses('kinds'), materialized='view') }}

select
    customer_id,
    reason_kind as kind,
    occasion,
    item_id,
    variant_id,
    max_price,
    weight,
    is_favorite,
    reason_kind,
    reason

from {{ ref('unranked_picks') }}
where tier = 0

union all

select
    offers.customer_id,
    offers.kind,
    offers.occasion,
    offers.item_id,
    offers.variant_id,
    offers.max_price,
    greatest(coalesce(offers.score, 0), 1e-12) as weight,
    false as is_favorite,
    offers.kind as reason_kind,
    coalesce(wordings.text, plain.text) as reason

from {{ ref('live_offers') }} as offers
{{ then_join() }} {{ ref('customer_languages') }} as spoken on offers.customer_id = spoken.customer_id
left join {{ ref('shop_phrases') }} as wordings
    on {{ is_phrase_of_reason('wordings', 'spoken.language', 'offers.kind') }}
left join {{ ref('shop_phrases') }} as plain on spoken.language = plain.language and plain.phrase = 'reason_other'
where offers.item_id is not null

{{ config(enabled=uses('unranked_picks'), materialized='view') }}

-- A view, so that the sender reads the stock and the price of a reader's own variant as they are at the push.
select
    item_id,
    variant_id,
    title,
    price,
    regular_price,
    price_note

from {{ ref('input_variants') }}
where is_available and (
    {{ any_kind_has('variant_id') }} or exists (
        select 1 from {{ ref('unranked_picks') }} as picks
        where picks.variant_id is not null
    )
)

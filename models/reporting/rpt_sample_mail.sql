{% set readers_to_try = 1000 %}

with

reader as (

    select
        audience.customer_id,
        audience.segment,
        audience.language,
        audience.locale,
        audience.text_locale,
        audience.favorite_category

    from {{ ref('push_audience') }} as audience
    where
        audience.value_order <= {{ readers_to_try }}
        and exists (
            select 1 from {{ ref('push_candidates') }} as candidates
            where candidates.customer_id = audience.customer_id
        )
    order by audience.value_order
    limit 1

)

-- `sender report` draws the mail from these, as a push would.
select
    reader.segment,
    reader.language,
    reader.locale,
    reader.text_locale,
    reader.favorite_category,
    candidates.item_id,
    candidates.tier,
    candidates.weight,
    candidates.is_favorite,
    candidates.reason_kind,
    candidates.reason,
    candidates.variant_id,
    candidates.reason_names

from reader
inner join {{ ref('push_candidates') }} as candidates on reader.customer_id = candidates.customer_id

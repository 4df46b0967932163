-- The sender trusts the mart, so an edit that breaks a weight, a reason or availability has to stop here.
select
    candidates.customer_id,
    candidates.item_id,
    candidates.weight

from {{ ref('push_candidates') }} as candidates
left join {{ ref('shop_items') }} as items on candidates.item_id = items.item_id
where
    not coalesce(candidates.weight > 0, false)
    or candidates.tier is null
    or candidates.reason_kind is null
    or candidates.reason is null
    or not coalesce(items.is_available, false)

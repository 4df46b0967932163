{{ config(enabled=uses('campaigns')) }}

select
    readers.kind,
    readers.customer_id,
    picks.item_id,
    power(0.5e0, picks.place) as score,
    campaigns.has_ordinary_picks,
    campaigns.occasion,
    campaigns.not_before,
    campaigns.not_after,
    true as is_timely,
    -- So that moving `from` while it runs sends it to nobody again.
    {{ days_between('campaigns.not_before', add_seconds('campaigns.not_after', -1)) }} + 1 as min_days_apart,
    campaigns.link,
    campaigns.picture

from {{ ref('campaign_customers') }} as readers
inner join {{ ref('campaign_settings') }} as campaigns on readers.kind = campaigns.kind
left join {{ ref('campaign_picks') }} as picks on readers.customer_id = picks.customer_id and readers.kind = picks.kind
where readers.is_prepared and (picks.item_id is not null or not campaigns.has_items)

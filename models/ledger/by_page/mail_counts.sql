{{ config(
    materialized=kept_by_page(),
    pre_hook='{{ drop_changed_pages() }}',
    on_schema_change='sync_all_columns',
    meta={'indexed_by': [['seal']]},
) }}

select
    {{ seal_as_read('pages') }} as seal,
    deliveries.push_day,
    deliveries.kind,
    deliveries.segment,
    deliveries.status,
    coalesce(picks.reason_kind, 'none') as reason_kind,
    -- A whole mail counts under its first pick, so that the column adds up.
    count(case when coalesce(picks.position, 1) = 1 then 1 end) as deliveries,
    count(case when coalesce(picks.position, 1) = 1 and deliveries.is_tracked then 1 end) as tracked,
    count(case when deliveries.may_have_arrived then picks.position end) as picks

from {{ ref('customer_deliveries') }} as deliveries
{{ then_join() }} {{ ref('ledger_pages') }} as pages on deliveries.page = pages.page
left join {{ ref('delivery_picks') }} as picks on deliveries.delivery_id = picks.delivery_id
where {{ on_unread_pages('deliveries.delivery_id') }} and deliveries.environment = 'prod'
group by
    pages.seal, deliveries.push_day, deliveries.kind, deliveries.segment, deliveries.status,
    coalesce(picks.reason_kind, 'none')

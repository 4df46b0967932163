{{ config(
    materialized=kept_by_page(),
    pre_hook='{{ drop_changed_pages() }}',
    on_schema_change='sync_all_columns',
    meta={'primary_key': ['customer_id', 'delivery_id'], 'indexed_by': [['seal']]},
) }}

select
    deliveries.customer_id,
    deliveries.delivery_id,
    deliveries.push_id,
    deliveries.environment,
    deliveries.kind,
    deliveries.experiment,
    deliveries.variant,
    deliveries.push_day,
    deliveries.status,
    deliveries.may_have_arrived,
    deliveries.is_tracked,
    deliveries.is_timely,
    deliveries.sent_at,
    {{ seal_as_read('pages') }} as seal

from {{ ref('customer_deliveries') }} as deliveries
{{ then_join() }} {{ ref('ledger_pages') }} as pages on deliveries.page = pages.page
where {{ on_unread_pages('deliveries.delivery_id') }} and deliveries.customer_id is not null
order by deliveries.customer_id

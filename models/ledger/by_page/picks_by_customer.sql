{{ config(
    materialized=kept_by_page(),
    pre_hook='{{ drop_changed_pages() }}',
    on_schema_change='sync_all_columns',
    meta={
        'primary_key': ['environment', 'customer_id', 'item_id', 'delivery_id', 'position'],
        'indexed_by': [['seal']],
    },
) }}

select
    deliveries.environment,
    deliveries.customer_id,
    picks.item_id,
    deliveries.delivery_id,
    picks.position,
    deliveries.push_day,
    picks.reason_kind = 'reorder' as is_reorder,
    {{ seal_as_read('pages') }} as seal

from {{ ref('customer_deliveries') }} as deliveries
{{ then_join() }} {{ ref('ledger_pages') }} as pages on deliveries.page = pages.page
{{ then_join() }} {{ ref('delivery_picks') }} as picks on deliveries.delivery_id = picks.delivery_id
where
    {{ on_unread_pages('deliveries.delivery_id') }}
    and deliveries.may_have_arrived
    and deliveries.customer_id is not null
    and picks.item_id is not null
-- MySQL fills a large table much faster in the order of its key.
order by deliveries.environment, deliveries.customer_id

select
    delivery_id,
    {{ page_of('delivery_id') }} as page,
    push_id,
    {{ as_text('environment', 8) }} as environment,
    {{ id_text('customer_id') }} as customer_id,
    {{ as_text('address_hash', 64) }} as address_hash,
    {{ as_text('segment', 32) }} as segment,
    -- Mail of 0.2.0 has no kind.
    {{ as_text("coalesce(mail_kind, 'picks')", 32) }} as kind,
    {{ as_text('experiment', 64) }} as experiment,
    {{ as_text('variant', 64) }} as variant,
    coalesce(is_tracked, 1) = 1 as is_tracked,
    coalesce(is_timely, 0) = 1 as is_timely,
    push_day,
    {{ as_text('status', 8) }} as status,
    {{ in_shop_time('sent_at') }} as sent_at,
    {{ way_of_reading(shop_setting('timezone')) }} as reading

from {{ ledger_table('deliveries', {
    'delivery_id': 'integer', 'push_id': 'integer', 'environment': 'text', 'customer_id': 'text',
    'address_hash': 'text', 'segment': 'text', 'mail_kind': 'text', 'experiment': 'text', 'variant': 'text',
    'push_day': 'date', 'status': 'text', 'sent_at': 'timestamp', 'is_tracked': 'integer', 'is_timely': 'integer',
}) }}

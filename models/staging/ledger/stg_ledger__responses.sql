select
    response_id,
    delivery_id,
    {{ as_text('kind', 16) }} as kind,
    position,
    {{ in_shop_time('occurred_at') }} as occurred_at,
    {{ way_of_reading(shop_setting('timezone')) }} as reading

from {{ ledger_table('responses', {
    'response_id': 'integer', 'delivery_id': 'integer', 'kind': 'text', 'position': 'integer',
    'occurred_at': 'timestamp',
}) }}

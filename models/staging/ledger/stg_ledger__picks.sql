select
    delivery_id,
    position,
    {{ id_text('item_id') }} as item_id,
    {{ as_text('reason_kind', 32) }} as reason_kind,
    url is not null as has_link,
    {{ way_of_reading() }} as reading

from {{ ledger_table('picks', {
    'delivery_id': 'integer', 'position': 'integer', 'item_id': 'text', 'reason_kind': 'text', 'url': 'text',
}) }}

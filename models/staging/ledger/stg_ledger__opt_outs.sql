select
    {{ id_from_text('customer_id', 'customer_id') }} as customer_id,
    {{ as_text('cause', 16) }} as cause,
    {{ in_shop_time('opted_out_at') }} as opted_out_at

from {{ ledger_table('opt_outs', {'customer_id': 'text', 'cause': 'text', 'opted_out_at': 'timestamp'}) }}

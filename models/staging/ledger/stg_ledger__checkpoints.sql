{{ config(materialized='table', meta={'primary_key': ['token']}) }}

select
    checkpoint_id,
    {{ as_text('token', 32) }} as token,
    {{ as_text('kind', 16) }} as kind,
    {{ as_timestamp('made_at') }} as made_at

from {{ ledger_table('checkpoints', {
    'checkpoint_id': 'integer', 'token': 'text', 'kind': 'text', 'made_at': 'timestamp',
}) }}

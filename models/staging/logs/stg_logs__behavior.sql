{{ config(enabled=uses('traffic')) }}

select
    coalesce({{ as_text('behavior.ds', 16) }}, '') as log_day,
    {{ as_text('behavior.content') }} as content

from {{ log_table('behavior', {'content': 'text', 'ds': 'text'}) }} as behavior

{{ config(enabled=uses('days_off')) }}

select calendar_day

from {{ ref('days_off') }}
where calendar_day >= {{ today(-1) }}

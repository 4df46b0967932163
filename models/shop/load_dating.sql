{{ config(enabled=uses('loads'), materialized='incremental', full_refresh=false) }}

select {{ as_timestamp(timestamp_literal(utc_now())) }} as began_at

from (select 1 as one) as once
where {{ not is_incremental() }}

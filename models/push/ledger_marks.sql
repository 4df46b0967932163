{{ config(
    materialized='incremental',
    unique_key='token',
    incremental_strategy=upsert_strategy(),
    full_refresh=false,
    tags='traffic',
    meta={'primary_key': ['token']},
) }}

{% set checkpoints = ref('stg_ledger__checkpoints') %}

-- Rows are only ever added, so a build on a restored or empty ledger forgets none.
select
    token,
    kind,
    made_at

from {{ checkpoints }}
where
    (kind = 'push' or checkpoint_id = (select max(latest.checkpoint_id) from {{ checkpoints }} as latest))
    {% if is_incremental() %}
        and token not in (select marks.token from {{ this }} as marks)
    {% endif %}

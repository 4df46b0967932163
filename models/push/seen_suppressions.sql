{{ config(tags='traffic', meta={'primary_key': ['address_hash']}) }}
-- depends_on: {{ ref('ledger_marks') }}, {{ ref('stg_ledger__checkpoints') }}

select
    address_hash,
    cause

from {{ ref('stg_ledger__suppressions') }}

{% if columns_of(this) %}
    union all

    -- While the ledger is behind its marks, this is the last copy of what it has lost.
    select
        seen.address_hash,
        seen.cause

    from {{ this }} as seen
    left join {{ ref('stg_ledger__suppressions') }} as held on seen.address_hash = held.address_hash
    where
        held.address_hash is null
        and exists (
            select 1
            from {{ ref('ledger_marks') }} as marks
            left join {{ ref('stg_ledger__checkpoints') }} as checkpoints on marks.token = checkpoints.token
            where checkpoints.token is null
        )
{% endif %}

{{ config(tags='traffic', meta={'primary_key': ['address_hash', 'customer_id']}) }}
-- depends_on: {{ ref('ledger_marks') }}, {{ ref('stg_ledger__checkpoints') }}

with

held as (

    select
        address_hash,
        {{ id_text("''") }} as customer_id,
        cause

    from {{ ref('stg_ledger__suppressions') }}

    union all

    select
        address_hash,
        customer_id,
        cause

    from {{ ref('stg_ledger__opt_outs') }}

    union all

    select
        address_hash,
        customer_id,
        {{ as_text("'pause'", 16) }} as cause

    from {{ ref('stg_ledger__pauses') }}
    where paused_until > {{ timestamp_literal(shop_now()) }}

    union all

    select
        {{ as_text("''", 64) }} as address_hash,
        customer_id,
        {{ as_text("'forgotten'", 16) }} as cause

    from {{ ref('stg_ledger__forgotten') }}

),

seen as (

    select * from held

    {% if columns_of(this) %}
        union all

        -- While the ledger is behind its marks, this is the last copy of what it has lost.
        select
            address_hash,
            customer_id,
            cause

        from {{ this }}
        where exists (
            select 1
            from {{ ref('ledger_marks') }} as marks
            left join {{ ref('stg_ledger__checkpoints') }} as checkpoints on marks.token = checkpoints.token
            where checkpoints.token is null
        )
    {% endif %}

)

select
    address_hash,
    customer_id,
    coalesce(max(case when cause = 'forgotten' then cause end), max(nullif(cause, 'pause')), max(cause)) as cause

from seen
group by address_hash, customer_id

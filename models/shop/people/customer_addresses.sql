{{ config(
    materialized='incremental',
    unique_key=['customer_id', 'address_hash'],
    incremental_strategy=upsert_strategy(),
    full_refresh=false,
    meta={'primary_key': ['customer_id', 'address_hash'], 'indexed_by': [['address_hash']]},
) }}

{% set kept = this if is_incremental() else '(' ~ no_rows({
    'customer_id': 'text', 'address_hash': 'text', 'first_seen_at': 'timestamp', 'left_at': 'timestamp',
    'last_turn_at': 'timestamp', 'is_placeholder': 'boolean', 'is_by_merge': 'boolean',
}) ~ ')' %}
{% set now = as_timestamp(timestamp_literal(shop_now())) %}

with

elsewhere as (

    select
        customer_id,
        address_hash,
        max(sent_at) as seen_at,
        false as is_by_merge

    from {{ ref('stg_ledger__deliveries') }}
    where
        environment = 'prod'
        {% if is_incremental() %}
            -- No push goes on for longer without a build, so an earlier build has seen all older mail.
            and push_day >= {{ add_days(
                '(select max(latest.push_day) from ' ~ ref('stg_ledger__deliveries') ~ ' as latest)',
                -1 - setting('max_build_age_days')
            ) }}
        {% endif %}
    group by customer_id, address_hash

    union all

    select
        customer_id,
        address_hash,
        opted_out_at as seen_at,
        false as is_by_merge

    from {{ ref('stg_ledger__opt_outs') }}

    union all

    -- The shop has merged two records: one has gone, and its orders are now the other's.
    select distinct
        {{ id_text('moved.earlier_customer_id') }} as customer_id,
        heir.address_hash,
        {{ now }} as seen_at,
        true as is_by_merge

    from {{ ref('changed_purchases') }} as moved
    inner join {{ ref('shop_customers') }} as heir on moved.customer_id = heir.customer_id
    left join {{ ref('shop_customers') }} as earlier on moved.earlier_customer_id = earlier.customer_id
    where moved.earlier_customer_id is not null and earlier.customer_id is null

),

news as (

    select
        present.ledger_id as customer_id,
        present.address_hash,
        true as is_present,
        present.is_placeholder,
        {{ as_timestamp('null') }} as seen_at,
        false as is_by_merge

    from {{ ref('present_addresses') }} as present
    left join {{ kept }} as kept on present.ledger_id = kept.customer_id and present.address_hash = kept.address_hash
    where kept.customer_id is null or kept.left_at is not null or (present.is_placeholder and not kept.is_placeholder)

    union all

    select
        kept.customer_id,
        kept.address_hash,
        false as is_present,
        kept.is_placeholder,
        {{ as_timestamp('null') }} as seen_at,
        false as is_by_merge

    from {{ kept }} as kept
    left join {{ ref('shop_customers') }} as customers
        on
            customers.customer_id = {{ id_from_text('kept.customer_id', 'customer_id') }}
            and kept.address_hash = customers.address_hash
    where kept.left_at is null and customers.customer_id is null

    union all

    select
        elsewhere.customer_id,
        elsewhere.address_hash,
        false as is_present,
        false as is_placeholder,
        elsewhere.seen_at,
        elsewhere.is_by_merge

    from elsewhere
    left join {{ kept }} as kept
        on elsewhere.customer_id = kept.customer_id and elsewhere.address_hash = kept.address_hash
    where kept.customer_id is null and elsewhere.address_hash is not null

),

clock as (

    -- Later than all that is kept, even if the clock has been put back: the order tells who came after whom.
    select
        greatest(
            {{ now }}, coalesce({{ add_seconds('max(coalesce(left_at, first_seen_at))', 1) }}, {{ now }})
        ) as moment

    from {{ kept }} as kept

)

select
    news.customer_id,
    news.address_hash,
    coalesce(max(kept.first_seen_at), clock.moment) as first_seen_at,
    case
        when count(case when news.is_present then 1 end) = 0
            then {{ 'clock.moment' if is_incremental() else add_seconds('max(news.seen_at)', 1) }}
    end as left_at,
    max({{ 'kept.last_turn_at' if is_incremental() else 'news.seen_at' }}) as last_turn_at,
    count(case when news.is_placeholder or kept.is_placeholder then 1 end) > 0 as is_placeholder,
    count(case when not news.is_by_merge then 1 end) = 0 as is_by_merge

from news
cross join clock
left join {{ kept }} as kept on news.customer_id = kept.customer_id and news.address_hash = kept.address_hash
group by news.customer_id, news.address_hash, clock.moment

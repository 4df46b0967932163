{{ config(materialized='view') }}

{% set minute_of_consent = 'substr(' ~ as_text('customers.consented_at', 32) ~ ', 1, 16)' %}
{% set minute_of_change = 'substr(' ~ as_text('customers.consent_changed_at', 32) ~ ', 1, 16)' %}

with

wishes as (

    select
        customer_id as ledger_id,
        {{ as_text('null', 64) }} as address_hash,
        'forgotten' as cause,
        forgotten_at as suppressed_at

    from {{ ref('stg_ledger__forgotten') }}

    union all

    select
        customer_id as ledger_id,
        address_hash,
        cause,
        opted_out_at as suppressed_at

    from {{ ref('stg_ledger__opt_outs') }}

),

-- An import gives many people the same time of consent, at which none of them has said anything.
imports as (

    {% for minute in [minute_of_consent, minute_of_change] %}
        select {{ minute }} as imported_in

        from {{ ref('shop_customers') }} as customers
        where {{ minute }} is not null
        group by 1
        having count(*) >= 10
        {{ 'union' if not loop.last }}
    {% endfor %}

),

causes as (

    select
        customers.customer_id,
        {{ id_text("''") }} as ledger_id,
        suppressions.address_hash,
        suppressions.cause,
        suppressions.suppressed_at

    from {{ ref('shop_customers') }} as customers
    left join {{ ref('stg_ledger__spellings') }} as spellings on customers.address_hash = spellings.spelling_hash
    inner join {{ ref('stg_ledger__suppressions') }} as suppressions
        on coalesce(spellings.address_hash, customers.address_hash) = suppressions.address_hash

    union all

    -- A reader's own wish holds at whatever address they have now,
    select
        customers.customer_id,
        wishes.ledger_id,
        wishes.address_hash,
        wishes.cause,
        wishes.suppressed_at

    from wishes
    inner join {{ ref('shop_customers') }} as customers
        on customers.customer_id = {{ id_from_text('wishes.ledger_id', 'customer_id') }}

    union all

    -- and under each of their ids.
    select
        customers.customer_id,
        wishes.ledger_id,
        wishes.address_hash,
        wishes.cause,
        wishes.suppressed_at

    from wishes
    inner join {{ ref('customer_people') }} as people
        on wishes.ledger_id = people.ledger_id and wishes.suppressed_at < people.counts_until
    inner join {{ ref('customer_people') }} as theirs on people.person_id = theirs.person_id and theirs.is_sure
    inner join {{ ref('shop_customers') }} as customers on theirs.linked_id = customers.customer_id

)

-- An unsubscribe is outdated by signing up again, unless anything else keeps mail from them too.
select
    causes.*,
    suppressions.latest_at_utc,
    min(case
        when
            causes.cause = 'unsubscribe' and suppressions.cause = 'unsubscribe' and suppressions.has_one_cause
            and customers.is_active
            -- Some shops do not date a second yes. It shows in a record that says yes after it was set to no.
            and (
                (customers.consent_changed_at > suppressions.told_at and reimports.imported_in is null)
                or (customers.consented_at > suppressions.latest_at and imports.imported_in is null)
            )
            then 1
        else 0
    end) over (partition by causes.customer_id) = 1 as has_returned

from causes
{{ then_join() }} {{ ref('shop_customers') }} as customers on causes.customer_id = customers.customer_id
left join {{ ref('stg_ledger__suppressions') }} as suppressions on causes.address_hash = suppressions.address_hash
left join imports on imports.imported_in = {{ minute_of_consent }}
left join imports as reimports on reimports.imported_in = {{ minute_of_change }}

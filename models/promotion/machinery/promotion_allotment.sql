{{ config(enabled=uses('promotions'), materialized='iterated', meta={
    'starts_from': 'promotion_allotment_start',
    'max_rounds': 40,
    'primary_key': ['environment', 'customer_id', 'item_id'],
}) }}

{% set allotted = ref('promotion_allotment_start') %}
{% set offer = 'environment, customer_id, item_id' %}
{% set best_first = 'quotas_served desc, liking desc, tie_break_draw asc' %}

-- One round: each quota invites as many customers as it still needs, and each customer takes their best invitation.
-- It is repeated, with its result in place of promotion_allotment_start, until nothing is added.
with

filled as (

    select
        claims.quota_id,
        count(*) as exposures

    from {{ allotted }} as allotted
    inner join {{ ref('promotion_claims') }} as claims
        on
            allotted.environment = claims.environment
            and allotted.customer_id = claims.customer_id
            and allotted.item_id = claims.item_id
    group by claims.quota_id

),

slots_taken as (

    select
        environment,
        customer_id,
        count(*) as slots

    from {{ allotted }}
    group by environment, customer_id

),

open_claims as (

    select
        claims.*,
        needs.is_cap,
        needs.exposures_needed - coalesce(filled.exposures, 0) as room

    from {{ ref('promotion_claims') }} as claims
    inner join {{ ref('promotion_needs') }} as needs on claims.quota_id = needs.quota_id
    left join filled on claims.quota_id = filled.quota_id
    left join slots_taken
        on claims.environment = slots_taken.environment and claims.customer_id = slots_taken.customer_id
    left join {{ allotted }} as had
        on
            claims.environment = had.environment
            and claims.customer_id = had.customer_id
            and claims.item_id = had.item_id
    where coalesce(slots_taken.slots, 0) < {{ setting('promoted_picks') }} and had.item_id is null

),

weighed as (

    -- An exposure that serves two quotas goes first, or one of them might use up the other's items.
    select
        *,
        count(case when room > 0 then 1 end) over (partition by {{ offer }}) as quotas_served,
        count(case when room <= 0 and is_cap then 1 end) over (partition by {{ offer }}) as caps_broken

    from open_claims

),

per_customer as (

    select
        *,
        row_number() over (partition by quota_id, customer_id order by {{ best_first }}) as preference

    from weighed
    where room > 0 and caps_broken = 0

),

queued as (

    -- Each customer's best offer comes before anybody's second, as a round gives a customer only one.
    select
        *,
        row_number() over (partition by quota_id order by preference > 1, {{ best_first }}) as place

    from per_customer

),

invitations as (

    select
        {{ offer }},
        row_number() over (partition by environment, customer_id order by {{ best_first }}) as choice

    from queued
    group by {{ offer }}, quotas_served, liking, tie_break_draw
    having
        count(case when place <= room then 1 end) > 0
        and count(case when place > room and is_cap then 1 end) = 0

)

select {{ offer }} from {{ allotted }}
union all
select {{ offer }} from invitations
where choice = 1

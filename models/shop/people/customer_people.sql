{{ config(meta={'primary_key': ['ledger_id', 'person_id'], 'indexed_by': [['linked_id'], ['person_id']]}) }}

with

ends as (

    select
        earlier_id,
        later_id,
        count(*) over (partition by earlier_id) as end_count

    from {{ ref('id_chains') }}
    where later_id not in (select steps.earlier_id from {{ ref('id_successions') }} as steps)

),

members as (

    -- An id is surely that of the one person to whom all of its chains lead.
    select distinct
        ids.ledger_id,
        ids.seniority,
        coalesce(ends.later_id, ids.ledger_id) as person

    from {{ ref('shared_addresses') }} as ids
    left join ends on ids.ledger_id = ends.earlier_id and ends.end_count = 1

),

links as (

    select
        person,
        ledger_id,
        seniority,
        {{ for_ever() }} as counts_until

    from members

    union all

    -- If they lead to several, it may be that of any.
    select
        later_id as person,
        earlier_id as ledger_id,
        null as seniority,
        {{ for_ever() }} as counts_until

    from ends

    union all

    -- Two people who have had one address: either may have read what came before they parted.
    select
        me.person,
        their_ids.ledger_id,
        null as seniority,
        least(mine.held_until, theirs.held_until) as counts_until

    from {{ ref('shared_addresses') }} as mine
    inner join {{ ref('shared_addresses') }} as theirs on mine.address_hash = theirs.address_hash
    inner join members as me on mine.ledger_id = me.ledger_id
    inner join members as other on theirs.ledger_id = other.ledger_id and me.person <> other.person
    inner join members as their_ids on other.person = their_ids.person

),

pools as (

    -- A record that has taken over the orders of several others may be where the shop keeps those of deleted customers.
    select members.person

    from members
    inner join {{ ref('shared_addresses') }} as merged on members.ledger_id = merged.ledger_id and merged.is_by_merge
    group by members.person
    having count(distinct members.ledger_id) > 1

),

people as (

    select
        {{ id_from_text('person', 'customer_id') }} as person_id,
        {{ id_from_text('ledger_id', 'customer_id') }} as linked_id,
        ledger_id,
        count(seniority) > 0 as is_sure,
        person in (select pools.person from pools) as is_pooled,
        max(counts_until) as counts_until,
        first_value(ledger_id) over (
            partition by person order by count(seniority) desc, max(seniority) asc
        ) as lot_id

    from links
    group by person, ledger_id

)

select * from people
where person_id is not null

{{ config(meta={'primary_key': ['person_id', 'linked_id']}) }}

-- A link that has ended adds nothing to what the build has counted.
select
    person_id,
    ledger_id as linked_id

from {{ ref('customer_people') }}
where ledger_id <> {{ id_text('person_id') }} and counts_until = {{ for_ever() }}

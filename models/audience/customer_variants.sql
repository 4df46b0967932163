{{ config(meta={'primary_key': ['customer_id']}) }}

with

lots as (

    -- A person's lots are drawn from their oldest id, so that a new one moves them to no other group.
    select
        customers.customer_id,
        coalesce(people.lot_id, {{ id_text('customers.customer_id') }}) as lot_id

    from {{ ref('shop_customers') }} as customers
    left join {{ ref('customer_people') }} as people on customers.customer_id = people.linked_id and people.is_sure
    where coalesce(people.person_id, customers.customer_id) = customers.customer_id

)

-- Each experiment draws a lot of its own, apart from the holdout's and from any earlier experiment's.
select
    lots.customer_id,
    variants.variant_number,
    variants.variant,
    variants.ranking,
    {{ stable_fraction([literal(setting('seed') ~ ':holdout'), 'lots.lot_id']) }}
    < {{ as_double(setting('holdout')) }} as is_held_out

from lots
inner join {{ ref('variant_settings') }} as variants
    on variants.variant_number = 1 + mod(
        {{ stable_hash([literal(setting('seed') ~ ':experiment:' ~ experiment_name()), 'lots.lot_id']) }},
        {{ variants() | length }}
    )

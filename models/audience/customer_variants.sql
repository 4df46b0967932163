{{ config(meta={'primary_key': ['customer_id']}) }}

-- Each experiment draws a lot of its own, apart from the holdout's and from any earlier experiment's.
select
    customers.customer_id,
    variants.variant_number,
    variants.variant,
    variants.ranking,
    {{ stable_fraction([literal(setting('seed') ~ ':holdout'), 'customers.customer_id']) }}
    < {{ as_double(setting('holdout')) }} as is_held_out

from {{ ref('shop_customers') }} as customers
inner join {{ ref('variant_settings') }} as variants
    on variants.variant_number = 1 + mod(
        {{ stable_hash([literal(setting('seed') ~ ':experiment:' ~ experiment_name()), 'customers.customer_id']) }},
        {{ variants() | length }}
    )

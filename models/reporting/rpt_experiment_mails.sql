{{ config(enabled=uses('experiment'), meta={'primary_key': ['delivery_id']}) }}

with

mails as (

    select
        variants.customer_id,
        deliveries.delivery_id,
        deliveries.push_id,
        deliveries.may_have_arrived,
        deliveries.sent_at,
        -- Where two records are merged, one of them has to change its variant.
        deliveries.variant <> variants.variant and people.person_id is null as has_moved

    from {{ ref('turns_by_customer') }} as deliveries
    left join {{ ref('customer_people') }} as people on deliveries.customer_id = people.linked_id and people.is_sure
    inner join {{ ref('customer_variants') }} as variants
        on coalesce(people.person_id, deliveries.customer_id) = variants.customer_id
    where
        deliveries.experiment = {{ text_or_null(experiment_name(), 64) }}
        and deliveries.environment = 'prod'
        and deliveries.status <> 'held_out'

)

-- A change of the variants or of `seed` moves customers to another variant, and that begins a new trial.
select
    delivery_id,
    customer_id,
    may_have_arrived,
    sent_at

from mails
where push_id > (
    select coalesce(max(earlier.push_id), 0) from mails as earlier
    where earlier.has_moved
)

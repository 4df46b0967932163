{{ config(materialized='table', meta={'primary_key': ['page']}) }}

{% set deliveries = ledger_table('deliveries', {
    'delivery_id': 'integer', 'environment': 'text', 'message_key': 'text', 'push_day': 'date', 'status': 'text',
}) %}

with

alike as (

    -- Of a delivery, only the status and the day ever change. One small index of the ledger holds all of this.
    select
        {{ page_of('delivery_id') }} as page,
        environment,
        push_day,
        status,
        count(*) as deliveries,
        sum(mod(delivery_id, 1009) * mod(delivery_id, 1013)) as mix_of_ids,
        min(delivery_id) as first_id,
        max(delivery_id) as last_id

    from {{ deliveries }}
    group by {{ page_of('delivery_id') }}, environment, push_day, status

)

-- A restored ledger hands out the same ids again, but never the same random key.
select
    {{ as_integer('alike.page') }} as page,
    min(alike.first_id) as first_delivery_id,
    max(alike.last_id) as last_delivery_id,
    {{ as_integer('sum(' ~ stable_hash([
        'alike.page', 'alike.push_day', 'alike.status', 'alike.deliveries', 'alike.mix_of_ids', 'last_ones.message_key',
    ]) ~ ')') }} as seal

from alike
left join (select * from {{ deliveries }}) as last_ones on alike.last_id = last_ones.delivery_id
group by alike.page

{{ config(materialized='table', meta={'primary_key': ['page']}) }}

{% set deliveries = ledger_table('deliveries', {
    'delivery_id': 'integer', 'environment': 'text', 'message_key': 'text', 'push_day': 'date', 'status': 'text',
}) %}

with

alike as (

    -- A delivery changes only in its status, or in its day and with that its time. One small index holds all of this.
    select
        {{ page_of('delivery_id') }} as page,
        environment,
        push_day,
        status,
        count(*) as deliveries,
        -- Any sum will do that changes when two deliveries trade places with two others.
        sum(mod(delivery_id, 1009) * mod(delivery_id, 1013)) as mix_of_ids,
        min(delivery_id) as first_id,
        max(delivery_id) as last_id

    from {{ deliveries }}
    group by {{ page_of('delivery_id') }}, environment, push_day, status

),

message_keys as (

    select
        delivery_id,
        message_key

    from {{ deliveries }}

)

-- A restored ledger hands out the same ids again, but never the same random key.
select
    {{ as_integer('alike.page') }} as page,
    min(alike.first_id) as first_delivery_id,
    max(alike.last_id) as last_delivery_id,
    {{ as_integer('sum(' ~ stable_hash([
        'alike.page', 'push_day', 'status', 'deliveries', 'mix_of_ids', 'message_keys.message_key',
    ]) ~ ')') }} as seal

from alike
left join message_keys on alike.last_id = message_keys.delivery_id
group by alike.page

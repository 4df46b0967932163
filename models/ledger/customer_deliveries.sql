{{ config(materialized='view', tags='traffic') }}

select
    delivery_id,
    page,
    push_id,
    environment,
    {{ id_from_text('customer_id', 'customer_id') }} as customer_id,
    segment,
    kind,
    experiment,
    variant,
    push_day,
    status,
    status in ('sending', 'sent', 'unknown') as may_have_arrived,
    is_tracked,
    is_timely,
    sent_at,
    reading + {{ way_of_reading(has_text_id(ref('input_customers'), 'customer_id')) }} as reading

from {{ ref('stg_ledger__deliveries') }}

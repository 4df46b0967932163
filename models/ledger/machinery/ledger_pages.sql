{{ config(tags='traffic', meta={'primary_key': ['page']}) }}

with

readings as (

    {% for view in ['customer_deliveries', 'delivery_picks'] %}
        select reading from (select reading from {{ ref(view) }} limit 1) as any_row  -- noqa: AM09
        {{ 'union all' if not loop.last }}
    {% endfor %}

)

select
    page,
    first_delivery_id,
    last_delivery_id,
    seal + (select {{ as_integer('coalesce(sum(readings.reading), 0)') }} from readings) as seal

from {{ ref('stg_ledger__pages') }}

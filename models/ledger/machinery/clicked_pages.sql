{{ config(tags='traffic', meta={'primary_key': ['page']}) }}

with

clicks as (

    select
        {{ page_of('delivery_id') }} as page,
        count(*) as clicks,
        max(response_id) as last_id,
        max(occurred_at) as last_clicked_at,
        max(reading) as reading

    from {{ ref('stg_ledger__responses') }}
    where kind = 'click'
    group by {{ page_of('delivery_id') }}

)

select
    pages.page,
    pages.first_delivery_id,
    pages.last_delivery_id,
    {{ stable_hash(['pages.seal', 'clicks', 'last_id', 'last_clicked_at', 'reading']) }} as seal

from clicks
inner join {{ ref('ledger_pages') }} as pages on clicks.page = pages.page

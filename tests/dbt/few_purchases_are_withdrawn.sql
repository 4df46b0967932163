{{ config(severity='warn') }}

-- Customers cancel a few orders at a time. When many lines go at once, an export or an import has probably broken off.
with

withdrawn as (

    select count(*) as line_count from {{ ref('purchase_verdicts') }}
    where verdict = 'withdrawn'

)

select
    line_count as withdrawn_lines,
    'these left the shop since the last build, and count again when they are back' as advice

from withdrawn
where line_count >= 10 and line_count * 10 > (select count(*) from {{ ref('customer_consumption_history') }})

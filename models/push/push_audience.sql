{{ config(meta={'primary_key': ['customer_id']}) }}

with

valued as (

    select
        *,
        row_number() over (order by ahp_score is null asc, ahp_score desc, customer_id asc) as value_order

    from {{ ref('mail_audience') }}

)

-- Whoever has waited longest goes first, so that everyone gets a turn under a daily limit.
select
    *,
    row_number() over (order by last_mailed_on is not null, last_mailed_on, value_order) as send_order

from valued

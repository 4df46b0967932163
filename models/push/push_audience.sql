{{ config(meta={'primary_key': ['customer_id']}) }}

with

valued as (

    select
        audience.*,
        customers.language,
        customers.locale,
        row_number() over (
            order by audience.ahp_score is null asc, audience.ahp_score desc, audience.customer_id asc
        ) as value_order

    from {{ ref('mail_audience') }} as audience
    inner join {{ ref('shop_customers') }} as customers on audience.customer_id = customers.customer_id

)

-- Whoever has waited longest goes first, so that everyone gets a turn under a daily limit.
select
    *,
    row_number() over (order by last_mailed_on is not null, last_mailed_on, value_order) as send_order

from valued

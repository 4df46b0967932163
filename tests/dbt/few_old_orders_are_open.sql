{{ config(severity='warn') }}

{% set old_after_days = 30 %}

-- A shop that is paid at the door, and never notes it, would look as if it had earned nothing.
select
    count(case when is_open then 1 end) as unpaid_lines,
    count(*) as lines_of_over_a_month_ago,
    'these count as bought, but not as spend until the shop marks them as paid or as delivered for cash' as advice

from {{ ref('customer_consumption_history') }}
where verdict is null and purchased_at < {{ today(-old_after_days) }}
having count(case when is_open then 1 end) >= greatest(5, count(*) * 0.25)

{{ config(enabled='welcome' in kinds_in_use()) }}

{# How long after a first order, or a sign-up without one, a welcome is still in time. #}
{% set welcome_days = 14 %}
{% set since = 'case when customers.customer_id is null then cast(contacts.signed_up_at as date) '
    ~ 'else customers.first_ordered_on end' %}

with

counted_by_the_shop as (

    select
        coalesce(people.person_id, customers.customer_id) as customer_id,
        sum(customers.order_count) as order_count

    from {{ ref('shop_customers') }} as customers
    left join {{ ref('customer_people') }} as people on customers.customer_id = people.linked_id and people.is_sure
    where customers.order_count > 0
    group by 1

)

select
    audience.customer_id,
    -- Its phrases thank for no order.
    case when customers.customer_id is null then 'signup' end as wording

from {{ ref('mail_audience') }} as audience
inner join {{ ref('shop_customers') }} as contacts on audience.customer_id = contacts.customer_id
left join {{ ref('customer_value') }} as customers on audience.customer_id = customers.customer_id
left join counted_by_the_shop as counted on audience.customer_id = counted.customer_id
left join {{ ref('mailed_kinds') }} as mailed on audience.customer_id = mailed.customer_id and mailed.kind = 'welcome'
where
    mailed.customer_id is null
    -- If the shop counts more orders than we have seen, or others at their address may be theirs, it was not the first.
    and coalesce(counted.order_count, 0) <= coalesce(customers.frequency, 0)
    and not audience.has_placeholder
    -- A long cooldown may keep the welcome waiting.
    and {{ days_between(since, today()) }}
    <= greatest({{ welcome_days }}, least(audience.cooldown_days + 7, 2 * {{ welcome_days }}))

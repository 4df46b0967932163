{# How long after a first order a welcome is still in time. #}
{% set welcome_days = 14 %}

select audience.customer_id

from {{ ref('mail_audience') }} as audience
inner join {{ ref('customer_value') }} as customers on audience.customer_id = customers.customer_id
left join {{ ref('mailed_kinds') }} as mailed on audience.customer_id = mailed.customer_id and mailed.kind = 'welcome'
where
    mailed.customer_id is null
    -- A long cooldown may keep the welcome waiting.
    and {{ days_between('customers.first_ordered_on', today()) }}
    <= greatest({{ welcome_days }}, least(audience.cooldown_days + 7, 2 * {{ welcome_days }}))

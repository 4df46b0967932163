{{ config(meta={'primary_key': ['customer_id']}) }}

with

latest as (

    -- A mail that failed or is in doubt can be released at any time, so it is left to the push, which sees that live.
    {% for turns in ['turns_by_customer', 'inherited_turns'] %}
        select
            customer_id,
            max(case when environment = 'prod' then push_day end) as mailed_on,
            max(case when environment = 'prod' and status in ('sent', 'held_out') and not is_timely then push_day end)
                as began_on,
            max(case when environment = 'prepub' then push_day end) as rehearsed_on

        from {{ ref(turns) }}
        where status <> 'deferred'
        group by customer_id
        {{ 'union all' if not loop.last }}
    {% endfor %}

)

select
    customer_id,
    max(mailed_on) as last_mailed_on,
    max(began_on) as cooldown_began_on,
    max(rehearsed_on) as last_rehearsed_on

from latest
group by customer_id

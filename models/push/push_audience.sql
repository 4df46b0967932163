{{ config(meta={'primary_key': ['customer_id']}) }}

with

last_mails as (

    select
        customer_id,
        max(case when environment = 'prod' then push_day end) as last_mailed_on,
        max(case when environment = 'prepub' then push_day end) as last_rehearsed_on

    from {{ ref('stg_ledger__deliveries') }}
    where status <> 'deferred'
    group by customer_id

),

reachable as (

    select
        customers.customer_id,
        coalesce(worth.segment, 'new') as segment,
        coalesce(worth.ahp_score, -1) as ahp_score,
        favorites.category as favorite_category,
        favorites.category_number as favorite_category_number,
        last_mails.last_mailed_on,
        last_mails.last_rehearsed_on

    from {{ ref('shop_customers') }} as customers
    left join {{ ref('customer_value') }} as worth on customers.customer_id = worth.customer_id
    left join {{ ref('customer_favorite_category') }} as favorites on customers.customer_id = favorites.customer_id
    left join {{ ref('suppressed_customers') }} as suppressed on customers.customer_id = suppressed.customer_id
    left join last_mails on customers.customer_id = last_mails.customer_id
    where
        customers.is_active
        and suppressed.customer_id is null
        {% if setting('max_days_lapsed') is not none %}
            and coalesce(worth.recency_days, 0) <= {{ setting('max_days_lapsed') }}
        {% endif %}

)

select
    customer_id,
    segment,
    favorite_category,
    favorite_category_number,
    case
        {% for segment, days in cooldowns().items() %}
            when segment = {{ literal(segment) }} then {{ days }}
        {% endfor %}
        else {{ cooldowns().default }}
    end as cooldown_days,
    {{ stable_hash([literal(setting('seed') ~ ':holdout'), 'customer_id']) }}
    < {{ (setting('holdout') * 2 ** 52) | int }} as is_held_out,
    last_mailed_on,
    last_rehearsed_on,
    row_number() over (order by ahp_score desc, customer_id asc) as value_order,
    row_number() over (
        order by coalesce(last_mailed_on, date '1900-01-01') asc, ahp_score desc, customer_id asc
    ) as send_order

from reachable

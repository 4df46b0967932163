{{ config(meta={'primary_key': ['customer_id'], 'indexed_by': [['due_on']]}) }}

with

valued as (

    select
        audience.*,
        spoken.language,
        spoken.locale,
        spoken.text_locale,
        {{ 'resting.picks_due_on' if uses('returning') else 'cast(null as date)' }} as picks_due_on,
        row_number() over (
            order by audience.ahp_score is null asc, audience.ahp_score desc, audience.customer_id asc
        ) as value_order

    from {{ ref('mail_audience') }} as audience
    inner join {{ ref('customer_languages') }} as spoken on audience.customer_id = spoken.customer_id
    {% if uses('returning') %}
        left join {{ ref('resting_customers') }} as resting on audience.customer_id = resting.customer_id
    {% endif %}

)

-- Whoever has waited longest goes first, so that everyone gets a turn under a daily limit.
select
    *,
    row_number() over (order by last_mailed_on is not null, last_mailed_on, value_order) as send_order

from valued

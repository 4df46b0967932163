{# A kind of your own may stay in the project while it is off, and must still find this. #}
{{ config(materialized='table' if uses('kinds') else 'ephemeral', meta={'primary_key': ['customer_id', 'kind']}) }}

with

mailed as (

    -- A turn in the holdout counts, so that both groups have their turns alike.
    {% for turns in ['turns_by_customer', 'inherited_turns'] %}
        select
            customer_id,
            kind,
            push_day

        from {{ ref(turns) }}
        where kind <> 'picks' and environment = 'prod' and (may_have_arrived or status = 'held_out')
        {{ 'union all' if not loop.last }}
    {% endfor %}

)

select
    customer_id,
    kind,
    max(push_day) as last_mailed_on

from mailed
group by customer_id, kind

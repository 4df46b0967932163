{{ config(materialized='view') }}
-- depends_on: {{ ref('ranking_weights') }}

{# A smaller part than this is no reason. The pick then says how it came to be a candidate: by a vote, or by selling. #}
{% set least_part = 0.001 %}

with

largest as (

    -- A signal that counts against an item gives no reason, not even by being low.
    select
        *,
        greatest(
            {% for name in signal_names() %}
                case when {{ of_signal(name, 'weight') }} > 0 then {{ quoted(name) }} else 0 end,
            {% endfor %}
            {{ as_double(least_part) }}
        ) as largest_part

    from {{ ref('scored_picks') }}

)

select
    customer_id,
    item_id,
    is_favorite,
    score,
    voter_steps_back,
    buyers,
    new_buyers,
    case
        {% for name in signal_names() %}
            when {{ quoted(name) }} = largest_part and {{ of_signal(name, 'weight') }} > 0
                then {{ of_signal(name, 'reason_kind') }}
        {% endfor %}
        when voter_steps_back is null then 'trending'
        else 'similar'
    end as signal_kind

from largest

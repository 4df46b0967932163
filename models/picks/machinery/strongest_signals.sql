{{ config(materialized='view') }}
-- depends_on: {{ ref('ranking_weights') }}

{# A smaller part than this is no reason. #}
{% set least_part = 0.001 %}

-- A signal that counts against an item gives no reason, not even by being low.
select
    customer_id,
    item_id,
    is_favorite,
    score,
    item_number,
    has_votes,
    voter_steps_back,
    lookalike_steps_back,
    case greatest(
        {% for name in signal_names() %}
            {{ quoted(name) }} * {{ of_signal(name, 'case when weight > 0 then 1 else 0 end') }},
        {% endfor %}
        {{ as_double(least_part) }}
    )
        {% for name in signal_names() %}
            when {{ quoted(name) }} then {{ of_signal(name, 'reason_kind') }}
        {% endfor %}
    end as signal_kind

from {{ ref('scored_picks') }}

{{ config(meta={'primary_key': ['customer_id', 'item_id'], 'batched_by': 'ranked_customers.customer_id'}) }}

-- depends_on: {{ ref('ranked_customers') }}
-- depends_on: {{ ref('ranking_weights') }}

{# A smaller part than this is no reason. The pick then says how it came to be a candidate: by a vote, or by selling. #}
{% set least_part, least_new_buyers = 0.001, 2 %}

with

largest as (

    -- A signal that counts against an item gives no reason, not even by being low.
    select
        *,
        greatest(
            {% for name in signal_names() %}
                case when {{ weight_of(name) }} > 0 then {{ quoted(name) }} else 0 end,
            {% endfor %}
            {{ as_double(least_part) }}
        ) as largest_part

    from {{ ref('scored_picks') }}

),

carried as (

    select
        customer_id,
        item_id,
        is_favorite,
        score,
        voter_steps_back,
        case
            {% for name in signal_names() %}
                when {{ quoted(name) }} = largest_part and {{ weight_of(name) }} > 0
                    then (select max(reason_kind) from {{ ref('ranking_weights') }} where signal_name = {{ literal(name) }})
            {% endfor %}
            else 'similar'
        end as signal_kind

    from largest

),

explained as (

    select
        carried.customer_id,
        carried.item_id,
        carried.is_favorite,
        carried.score - coalesce(crowded.crowding, 0) as score,
        case
            when carried.signal_kind = 'category' and carried.is_favorite then 'favorite'
            when carried.signal_kind <> 'similar' or voter.item_id is not null then carried.signal_kind
            when unvoted.new_buyers >= {{ least_new_buyers }} then 'trending'
            else 'other'
        end as reason_kind,
        voter.item_id as bought_item_id

    from carried
    left join {{ ref('crowded_items') }} as crowded on carried.item_id = crowded.item_id
    left join {{ ref('customer_timeline') }} as voter
        on
            carried.signal_kind = 'similar'
            and carried.customer_id = voter.customer_id
            and voter.is_practice = false
            and carried.voter_steps_back = voter.steps_back
    left join {{ ref('item_trend') }} as unvoted
        on carried.voter_steps_back is null and carried.item_id = unvoted.item_id and unvoted.is_practice = false

)

select
    *,
    row_number() over (
        partition by customer_id, is_favorite, reason_kind, bought_item_id
        order by {{ rounded_score('score') }} desc, item_id asc
    ) as nth_use_of_reason

from explained

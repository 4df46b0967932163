{{ config(meta={'primary_key': ['customer_id', 'item_id'], 'batched_by': 'ranked_customers.customer_id'}) }}

-- depends_on: {{ ref('ranked_customers') }}
-- depends_on: {{ ref('ranking_weights') }}

{# A smaller part than this is no reason. The pick then says how it came to be a candidate: by a vote, or by selling. #}
{% set least_part = 0.001 %}
{# An item may outsell the other candidates and still hardly sell. It needs so many buyers to say that it does. #}
{% set least_buyers = 2 %}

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

),

carried as (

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

),

checked as (

    select
        carried.*,
        case
            when carried.signal_kind = 'category' and carried.is_favorite and audience.may_name_favorite then 'favorite'
            when carried.signal_kind = 'trending' and carried.new_buyers >= {{ least_buyers }} then 'trending'
            when carried.signal_kind = 'popular' and carried.buyers >= {{ least_buyers }} then 'popular'
            when carried.signal_kind not in ('trending', 'popular', 'similar') then carried.signal_kind
            when carried.voter_steps_back is not null then 'similar'
            else 'other'
        end as reason_kind

    from carried
    inner join {{ ref('mail_audience') }} as audience on carried.customer_id = audience.customer_id

),

explained as (

    select
        checked.customer_id,
        checked.item_id,
        checked.is_favorite,
        checked.score - coalesce(crowded.crowding, 0) as score,
        checked.reason_kind,
        coalesce(own.item_id, voter.item_id) as bought_item_id

    from checked
    left join {{ ref('crowded_items') }} as crowded on checked.item_id = crowded.item_id
    left join {{ ref('customer_timeline') }} as voter
        on
            checked.customer_id = voter.customer_id
            and voter.is_practice = false
            and case when checked.reason_kind = 'similar' then checked.voter_steps_back end = voter.steps_back
    left join {{ ref('bought_variants') }} as own
        on voter.customer_id = own.customer_id and voter.item_id = own.lead_item_id

)

select
    *,
    row_number() over (
        partition by customer_id, is_favorite, reason_kind, bought_item_id
        order by {{ rounded_score('score') }} desc, item_id asc
    ) as nth_use_of_reason

from explained

{{ config(meta={'primary_key': ['customer_id', 'item_id'], 'batched_by': 'ranked_customers.customer_id'}) }}

-- depends_on: {{ ref('ranked_customers') }}

{# An item may outsell the other candidates and still hardly sell. It needs so many buyers to say that it does. #}
{% set least_buyers = 2 %}

with

checked as (

    -- The strongest signal gives the reason, as far as that is true of this item and this reader.
    select
        picks.*,
        case
            when picks.signal_kind = 'category' and picks.is_favorite and audience.may_name_favorite then 'favorite'
            when picks.signal_kind = 'trending' and picks.new_buyers >= {{ least_buyers }} then 'trending'
            when picks.signal_kind = 'popular' and picks.buyers >= {{ least_buyers }} then 'popular'
            when picks.signal_kind not in ('trending', 'popular', 'similar') then picks.signal_kind
            when picks.voter_steps_back is not null then 'similar'
            else 'other'
        end as reason_kind

    from {{ ref('strongest_signals') }} as picks
    inner join {{ ref('mail_audience') }} as audience on picks.customer_id = audience.customer_id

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

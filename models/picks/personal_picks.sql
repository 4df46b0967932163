{{ config(meta={'primary_key': ['customer_id', 'item_id'], 'batched_by': 'ranked_customers.customer_id'}) }}

-- depends_on: {{ ref('ranked_customers') }}

with

checked as (

    select
        picks.*,
        coalesce(
            -- Any reason for a private item would say something of its reader.
            case when not items.may_be_named then 'other' end,
            -- The strongest signal gives the reason, as far as that is true of this item and this reader.
            case picks.signal_kind
                when 'category'
                    then case when picks.is_favorite and audience.may_name_favorite then 'favorite' else 'category' end
                when 'trending' then case when items.is_selling then 'trending' end
                when 'popular' then case when items.is_popular then 'popular' end
                when 'new' then case when items.is_new then 'new' end
                when 'lookalike' then case when picks.lookalike_steps_back is null then 'words' else 'lookalike' end
                when 'similar' then null
                else picks.signal_kind
            end,
            -- Votes, and a reason that would be untrue, give way to how the item came to be a candidate.
            case
                when picks.voter_steps_back is not null then 'similar'
                when picks.lookalike_steps_back is not null then 'lookalike'
                when items.is_new then 'new'
                when picks.has_votes then 'peers'
                when items.is_selling then 'trending'
                else 'other'
            end
        ) as reason_kind

    from {{ ref('strongest_signals') }} as picks
    inner join {{ ref('mail_audience') }} as audience on picks.customer_id = audience.customer_id
    inner join {{ ref('item_trend') }} as items on picks.item_number = items.item_number

)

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
        and voter.steps_back = case checked.reason_kind
            when 'similar' then checked.voter_steps_back
            when 'lookalike' then checked.lookalike_steps_back
        end
left join {{ ref('bought_variants') }} as own
    on voter.customer_id = own.customer_id and voter.item_id = own.lead_item_id

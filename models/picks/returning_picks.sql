{{ config(enabled=uses('returning'), meta={'primary_key': ['customer_id', 'item_id']}) }}

-- In a small catalog a reader has soon seen everything. What they passed over then comes back, the longest ago first.
with

running_short as (

    select audience.customer_id

    from {{ ref('mail_audience') }} as audience
    left join {{ ref('best_scores') }} as unseen on audience.customer_id = unseen.customer_id
    where coalesce(unseen.item_count, 0) < {{ shortlist_length() }}

),

mailed as (

    {% for picks in tables_of_mailed_picks() %}
        {{ 'union all' if not loop.first }}
        select
            picks.customer_id,
            picks.item_id,
            picks.push_day

        from running_short
        {{ then_join() }} {{ picks }} as picks on running_short.customer_id = picks.customer_id
        where picks.environment = 'prod' and picks.is_recent
    {% endfor %}

),

passed_over as (

    select
        mailed.customer_id,
        items.item_id,
        max(case when bought.item_id is null then 'returning' else 'again' end) as reason_kind,
        max(mailed.push_day) as last_mailed_on

    from mailed
    left join {{ ref('item_variants') }} as variants on mailed.item_id = variants.item_id
    left join {{ ref('customer_items') }} as bought
        on mailed.customer_id = bought.customer_id and coalesce(variants.lead_item_id, mailed.item_id) = bought.item_id
    left join {{ ref('bought_variants') }} as own
        on bought.customer_id = own.customer_id and bought.item_id = own.lead_item_id
    inner join {{ ref('shop_items') }} as items
        on coalesce(own.item_id, variants.lead_item_id, mailed.item_id) = items.item_id
    where
        items.is_available
        and not coalesce(own.is_sold_out, false)
        and (bought.item_id is null or ({{ setting('allow_repurchase') }} and not bought.was_returned))
    group by mailed.customer_id, items.item_id

)

select
    *,
    {{ add_days('last_mailed_on', least_repeat_days()) }} as returns_on,
    row_number() over (partition by customer_id order by last_mailed_on, item_id) as place

from passed_over

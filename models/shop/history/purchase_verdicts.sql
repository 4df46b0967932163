{{ config(meta={'primary_key': ['purchase_id']}) }}

{% do check_latest_orders_are_shown(ref('lost_latest_orders')) %}

select
    purchase_id,
    {{ as_text("'withdrawn'", 16) }} as verdict

from {{ ref('replaced_purchases') }}

union all

select
    vanished.purchase_id,
    -- A line without a time is at no end of the history.
    {{ as_text("case when vanished.purchased_at <= edge.purged_through then 'purged' else 'withdrawn' end", 16) }}
        as verdict

from {{ ref('vanished_purchases') }} as vanished
cross join {{ ref('purge_edge') }} as edge
left join {{ ref('replaced_purchases') }} as replaced on vanished.purchase_id = replaced.purchase_id
where replaced.purchase_id is null

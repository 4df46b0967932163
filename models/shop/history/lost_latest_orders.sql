{# A shop deletes a few test orders, or one night's fraud. It does not lose days of orders, or a tenth of them all. #}
{% set fewest_orders, fewest_days, smallest_share = 5, 2, 0.1 %}

-- As in purge_edge, but from the new end: a line that has gone adds one, and a line that the shop shows takes off two.
with

gone as (

    select
        kept.purchased_at,
        coalesce({{ id_text('kept.order_id') }}, {{ id_text('kept.purchase_id') }}) as order_id

    from {{ ref('vanished_purchases') }} as vanished
    {{ then_join() }} {{ history_so_far() }} as kept on vanished.purchase_id = kept.purchase_id
    left join {{ ref('replaced_purchases') }} as replaced on vanished.purchase_id = replaced.purchase_id
    where replaced.purchase_id is null and vanished.purchased_at is not null

),

steps as (

    select
        purchased_at,
        1 as gone,
        0 as shown

    from gone

    union all

    select
        purchased_at,
        0 as gone,
        1 as shown

    from {{ ref('shown_purchases') }}
    where purchased_at is not null and {{ has_rows(ref('vanished_purchases')) }}

),

walk as (

    select {{ many_groups() }}
        purchased_at,
        sum(sum(gone)) over (order by purchased_at desc) as gone_since,
        sum(sum(shown)) over (order by purchased_at desc) as shown_since,
        sum(sum(shown)) over () as shown

    from steps
    group by purchased_at

),

peak as (

    select * from walk
    where gone_since > 2 * shown_since
    order by gone_since - 2 * shown_since desc, purchased_at desc
    limit 1

)

select
    peak.purchased_at as lost_from,
    count(distinct gone.order_id) as orders

from peak
inner join gone on peak.purchased_at <= gone.purchased_at
-- After a purge, or in an export of the last days, what the shop shows comes after what has gone.
where peak.shown > 2 * peak.shown_since
group by peak.purchased_at, peak.gone_since, peak.shown
having
    count(distinct gone.order_id) >= {{ fewest_orders }}
    and (
        {{ days_between('peak.purchased_at', 'max(gone.purchased_at)') }} >= {{ fewest_days }}
        or peak.gone_since > {{ smallest_share }} * peak.shown
    )

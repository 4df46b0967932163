-- A purge takes the old end of the history. Walking the lines by time, a line that has gone adds one and a line that
-- the shop shows takes off two. The purge ends at the peak, so the odd line that it left behind does not end it.
with

vanished as (

    select * from {{ ref('vanished_purchases') }}

),

steps as (

    select
        purchased_at,
        1 as step

    from vanished

    union all

    select
        kept.purchased_at,
        1 as step

    from {{ history_so_far() }} as kept
    left join {{ ref('changed_purchases') }} as changed on kept.purchase_id = changed.purchase_id
    where kept.verdict = 'purged' and changed.purchase_id is null and exists (select 1 from vanished)

    union all

    select
        purchased_at,
        -2 as step

    from {{ ref('shown_purchases') }}
    where purchased_at <= (select max(vanished.purchased_at) from vanished)

),

walk as (

    select {{ many_groups() }}
        purchased_at,
        sum(sum(step)) over (order by purchased_at) as height

    from steps
    where purchased_at is not null
    group by purchased_at

),

peak as (

    select purchased_at

    from walk
    where height > 0
    order by height desc, purchased_at asc
    limit 1

)

select max(purchased_at) as purged_through from peak

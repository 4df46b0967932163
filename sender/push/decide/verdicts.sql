-- A row for each person: their place in the line, or the reason why no offer may go to them now.
create table verdicts as
with

prospects as (

    select
        customer_id,
        count(*) filter (where hindrance is null) as open_offers,
        -- A cart is stale within hours, and a campaign has its end.
        min(iif(as_of is null, coalesce(not_after, 'never'), '')) filter (where hindrance is null and is_timely)
            as deadline,
        min(hindrance) filter (where hindrance in ('TOO_SOON', 'FULL_WEEK', 'MAKES_WAY', 'NO_CODE', 'FEW_ITEMS'))
            as wait

    from offer_verdicts
    group by customer_id

),

judged as (

    select
        standings.*,
        prospects.deadline,
        case
            when standings.skip is not null then standings.skip
            when prospects.open_offers > 0 then null
            when prospects.wait is not null then prospects.wait
            when standings.cooldown_ends_on > :today and not :is_preview then 'COOLDOWN'
            else 'NO_KIND'
        end as verdict

    from standings
    left join prospects on standings.customer_id = prospects.customer_id

),

left_out_items as (

    select
        customer_id,
        json_group_object(item_id, bought_at is not null) as is_bought_by_item

    from ruled_out
    group by customer_id

)

select
    judged.customer_id,
    judged.address_hash,
    judged.verdict as skip,
    judged.is_stuck,
    left_out_items.is_bought_by_item,
    coalesce(judged.pause_ends_on, judged.cooldown_ends_on) as due_on,
    -- Timely mail goes first, and whoever has been reached since the build last. The stuck get one place in 25: at the
    -- head of the line they would look like a broken relay and stop every push, and at its end they might never go.
    row_number() over (
        partition by judged.verdict is null, judged.is_stuck
        order by judged.deadline nulls last, judged.reached_on nulls first, judged.send_order, judged.customer_id
    ) * case when judged.is_stuck then 25 else 1 end as place

from judged
left join left_out_items on judged.customer_id = left_out_items.customer_id

union all

-- The build has left these out of the audience, and the operator should hear why.
select
    customer_id,
    address_hash,
    upper(left_out_as) as skip,
    null as is_stuck,
    null as is_bought_by_item,
    null as due_on,
    null as place

from customers
where
    :is_for_all_segments and is_active and left_out_as is not null
    and customer_id not in (select audience.customer_id from audience)

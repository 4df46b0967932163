-- A row for each person: whether they may be mailed at all, and how lately they were. The build has said who is due.
-- This adds what it could not know: the shop as it is now, and what the ledger has gained since.
create table standings as
with

paused as (

    select
        customer_id,
        max(ends_on) as ends_on

    from (
        select
            ids.customer_id,
            pauses.ends_on
        from pauses
        inner join ids on pauses.customer_id = ids.linked_id
        union all
        select
            customers.customer_id,
            pauses.ends_on
        from pauses
        inner join customers on pauses.address_hash = customers.address_hash
    ) as theirs
    group by customer_id

),

recent as (

    select
        turns.customer_id,
        max(case when turns.is_own and turns.turn_day > coalesce(audience.last_mailed_on, 0) then turns.turn_day end)
            as reached_on,
        -- due_on stands for their own turns, as far as the build has counted them.
        max(turns.turn_day) filter (
            where turns.holds_back and not turns.is_timely and (
                not turns.is_own
                or audience.due_on is null
                or turns.turn_day > coalesce(audience.cooldown_began_on, 0)
                or turns.turn_day >= :today
            )
        ) as cooldown_began_on,
        min(turns.hours_ago) filter (where turns.holds_back) as hours_since_mail,
        min(turns.hours_ago) filter (where turns.holds_back and turns.is_timely) as hours_since_timely,
        count(*) filter (where turns.holds_back and turns.hours_ago < 7 * 24) as mails_in_a_week

    from persons_turns as turns
    inner join audience on turns.customer_id = audience.customer_id
    group by turns.customer_id

)

select
    audience.customer_id,
    audience.send_order,
    audience.picks_due_on,
    customers.address_hash,
    paused.ends_on as pause_ends_on,
    recent.reached_on,
    recent.hours_since_timely,
    audience.customer_id in (select stuck.customer_id from stuck) as is_stuck,
    -- Nobody knows whom a push reached that a restore has lost, so it counts as a mail to everyone.
    max(coalesce(audience.due_on, 0), audience.cooldown_days + max(:lost_day, coalesce(recent.cooldown_began_on, 0)))
        as cooldown_ends_on,
    min(coalesce(recent.hours_since_mail, :lost_hours_ago), :lost_hours_ago) as hours_since_mail,
    coalesce(recent.mails_in_a_week, 0) + (:lost_hours_ago < 7 * 24) as mails_in_a_week,
    case
        when not coalesce(customers.is_active, false) then 'INACTIVE'
        when customers.left_out_as is not null then upper(customers.left_out_as)
        when audience.customer_id in (select barred.customer_id from barred) then 'SUPPRESSED'
        when paused.ends_on is not null then 'PAUSED'
    end as skip

from audience
left join customers on audience.customer_id = customers.customer_id
left join paused on audience.customer_id = paused.customer_id
left join recent on audience.customer_id = recent.customer_id

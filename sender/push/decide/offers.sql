-- A row for each offer, with the reason why it may not go now, if there is one.
create table offer_verdicts as
with

occasions_had as (

    -- Under any of their ids, or at their address.
    select
        ids.customer_id,
        occasions.kind,
        occasions.occasion,
        occasions.turn_day

    from occasions
    inner join ids on occasions.customer_id = ids.linked_id

    union all

    select
        customers.customer_id,
        occasions.kind,
        occasions.occasion,
        occasions.turn_day

    from occasions
    inner join customers on occasions.address_hash = customers.address_hash

),

each_once as (

    select distinct
        customer_id,
        kind,
        occasion

    from occasions_had

),

kinds_had as (

    select
        customer_id,
        kind,
        max(turn_day) as turn_day

    from (
        select
            customer_id,
            kind,
            turn_day
        from persons_turns
        where is_own and kind <> 'picks' and (not has_failed or (is_timely and holds_back))
        union all
        select
            customer_id,
            kind,
            turn_day
        from occasions_had
    ) as theirs
    group by customer_id, kind

),

last_purchases as (

    select
        customer_id,
        max(bought_at) as bought_at

    from ruled_out
    group by customer_id

),

pooled as (

    select kind from coupons
    union
    select value as kind from json_each(:kinds_with_codes)

),

judged as (

    select
        offers.*,
        offers.kind in (select pooled.kind from pooled) as needs_code,
        case
            when offers.not_after <= :now then 'TOO_LATE'
            when
                offers.has_items and not exists (
                    select 1 from open_items as items
                    where
                        items.customer_id = offers.customer_id
                        and items.kind = offers.kind
                        and items.occasion is offers.occasion
                )
                then 'LAPSED'
            when offers.is_ended_by_purchase and last_purchases.bought_at >= coalesce(offers.as_of, '') then 'LAPSED'
            when :is_preview then null
            when had.occasion is not null then 'HAD_IT'
            -- Without an occasion, the model has decided by the last mail of this kind that it knew.
            when coalesce(offers.occasion, '') = '' and kinds_had.turn_day > coalesce(offers.kind_mailed_on, 0)
                then 'HAD_IT'
            when offers.not_before > :now then 'TOO_EARLY'
            when not offers.is_timely and standings.cooldown_ends_on > :today then 'COOLDOWN'
            when offers.kind_due_on > :today or kinds_had.turn_day + offers.min_days_apart > :today then 'TOO_SOON'
            when iif(offers.is_timely, standings.hours_since_mail, standings.hours_since_timely) < :min_gap_hours
                then 'TOO_SOON'
            when
                standings.mails_in_a_week >= :max_mails_per_week
                and (offers.is_timely or standings.hours_since_timely < 7 * 24)
                then 'FULL_WEEK'
            when
                offers.kind in (select pooled.kind from pooled)
                and not exists (
                    select 1 from open_codes as codes
                    where codes.kind = offers.kind and codes.customer_id is null
                )
                and (offers.customer_id, offers.kind) not in (
                    select
                        own.customer_id,
                        own.kind
                    from open_codes as own
                    where own.customer_id is not null
                )
                then 'NO_CODE'
        end as hindrance

    from offers
    inner join standings on offers.customer_id = standings.customer_id
    left join each_once as had
        on offers.customer_id = had.customer_id and offers.kind = had.kind and offers.occasion = had.occasion
    left join kinds_had on offers.customer_id = kinds_had.customer_id and offers.kind = kinds_had.kind
    left join last_purchases on offers.customer_id = last_purchases.customer_id

)

select * from judged;

create index offer_verdicts_in_order on offer_verdicts (customer_id, priority, not_before, occasion);

-- A mail now would cost them a more important one that has yet to begin: that ends before mail may go again, or this
-- is timely and would fill its week.
update offer_verdicts set hindrance = 'MAKES_WAY'
where hindrance is null and (customer_id, priority) in (
    select
        lesser.customer_id,
        lesser.priority

    from offer_verdicts as coming
    inner join offer_verdicts as lesser on coming.customer_id = lesser.customer_id and coming.priority < lesser.priority
    where
        coming.is_timely
        and coming.hindrance = 'TOO_EARLY'
        and (
            coming.not_after <= :gap_ends_at
            or lesser.is_timely and coming.not_after <= datetime(:now, '+7 days') and :max_mails_per_week = 1 + (
                select count(*) from persons_turns as turns
                where
                    turns.customer_id = coming.customer_id
                    and turns.holds_back
                    and turns.hours_ago / 24 + julianday(coming.not_after) - julianday(:now) <= 7
            )
        )
)

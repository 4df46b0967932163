-- A row for each offer, with the reason why it may not go now, if there is one.
create table offer_verdicts as
with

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

)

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
        when offers.kind = 'picks' and standings.picks_due_on > :today then 'FEW_ITEMS'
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
left join occasions_had as had
    on offers.customer_id = had.customer_id and offers.kind = had.kind and offers.occasion = had.occasion
left join kinds_had on offers.customer_id = kinds_had.customer_id and offers.kind = kinds_had.kind
left join last_purchases on offers.customer_id = last_purchases.customer_id;

create index offer_verdicts_in_order on offer_verdicts (customer_id, priority, not_before, occasion)

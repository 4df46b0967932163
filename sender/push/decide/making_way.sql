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

-- A row for each person: their first offer that may go now, or the reason why none may. The build has said who is due
-- and in what order. This adds what it could not know: the shop as it is now, and what the ledger has gained since.
create table verdicts as
with

ids as (

    -- What was done under any of a person's ids counts for them.
    select
        customer_id,
        customer_id as linked_id

    from audience

    union all

    select
        person_id as customer_id,
        linked_id

    from people

),

have_left as (

    select customer_id from leavers
    union
    select person_id as customer_id from people
    where linked_id in (select leavers.customer_id from leavers)
    union
    select customer_id from spellings
    where spelling_hash in (select suppressed.address_hash from suppressed)

),

closed_addresses as (

    -- Whoever has left is not mailed at the address that they have now, and nor is any other customer there.
    select address_hash from suppressed
    union
    select address_hash from customers
    where customer_id in (select have_left.customer_id from have_left)

),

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

own_turns as (

    select
        ids.customer_id,
        turns.address_hash,
        turns.has_failed,
        turns.kind,
        turns.turn_day

    from turns
    inner join ids on turns.customer_id = ids.linked_id

),

uncounted_turns as (

    -- Their own turns that due_on does not stand for. One that failed holds back only that address.
    select
        own_turns.customer_id,
        own_turns.turn_day

    from own_turns
    inner join audience on own_turns.customer_id = audience.customer_id
    left join customers on own_turns.customer_id = customers.customer_id
    where
        (
            audience.due_on is null
            or own_turns.turn_day > coalesce(audience.cooldown_began_on, 0)
            or own_turns.turn_day >= :today
        )
        and (not own_turns.has_failed or own_turns.address_hash is customers.address_hash)

    union all

    -- Another customer's turns at their address.
    select
        customers.customer_id,
        turns.turn_day

    from turns
    inner join customers on turns.address_hash = customers.address_hash and turns.customer_id <> customers.customer_id

),

cooldowns as (

    select
        customer_id,
        max(turn_day) as began_on

    from uncounted_turns
    group by customer_id

),

last_turns as (

    select
        customer_id,
        max(turn_day) as turn_day

    from own_turns
    group by customer_id

),

had as (

    select
        ids.customer_id,
        new_purchases.item_id,
        true as is_bought

    from new_purchases
    inner join ids on new_purchases.customer_id = ids.linked_id

    union all

    -- An id that is new since the build is theirs if it has their address.
    select
        reader.customer_id,
        new_purchases.item_id,
        true as is_bought

    from new_purchases
    inner join customers as buyer on new_purchases.customer_id = buyer.customer_id
    inner join customers as reader on buyer.address_hash = reader.address_hash

    union all

    select
        ids.customer_id,
        mailed_items.item_id,
        false as is_bought

    from mailed_items
    inner join ids on mailed_items.customer_id = ids.linked_id
    inner join audience on ids.customer_id = audience.customer_id
    -- Of the mail that they have counted, the models decide what may come again. Beside a push, they may count a part.
    where mailed_items.push_day > coalesce(audience.last_mailed_on, 0) or mailed_items.push_day >= :near_the_build

),

ruled_out as (

    -- Whoever has had one variant of a product is offered no other.
    select
        had.customer_id,
        coalesce(variants.item_id, had.item_id) as item_id,
        max(had.is_bought) as is_bought

    from had
    left join items on had.item_id = items.item_id
    left join items as variants on items.product_id = variants.product_id
    group by had.customer_id, coalesce(variants.item_id, had.item_id)

),

offers_with_items as (

    select
        offer_items.customer_id,
        offer_items.kind

    from offer_items
    inner join items on offer_items.item_id = items.item_id
    left join item_variants
        on offer_items.item_id = item_variants.item_id and offer_items.variant_id = item_variants.variant_id
    left join ruled_out on offer_items.customer_id = ruled_out.customer_id and offer_items.item_id = ruled_out.item_id
    where ruled_out.item_id is null and offer_items.variant_id is item_variants.variant_id

),

offers_had as (

    select distinct
        offers.customer_id,
        offers.kind

    from own_turns
    inner join offers on own_turns.customer_id = offers.customer_id and own_turns.kind = offers.kind
    where
        own_turns.kind <> 'picks'
        and not own_turns.has_failed
        and own_turns.turn_day > coalesce(offers.kind_mailed_on, 0)

),

open_offers as (

    select offers.*

    from offers
    left join offers_had on offers.customer_id = offers_had.customer_id and offers.kind = offers_had.kind
    where
        offers_had.kind is null
        and (
            not offers.has_items
            or (offers.customer_id, offers.kind) in (select offers_with_items.* from offers_with_items)
        )
        and not (offers.is_ended_by_purchase and offers.customer_id in (
            select had.customer_id from had
            where had.is_bought
        ))

),

first_offers as (

    -- Beside min(), SQLite gives the other columns of that row.
    select
        customer_id,
        kind,
        has_items,
        has_ordinary_picks,
        min(priority) as priority,
        sum(kind = 'picks') > 0 as may_have_picks_instead

    from open_offers
    group by customer_id

),

standings as (

    select
        audience.*,
        customers.is_active,
        customers.left_out_as,
        customers.address_hash,
        paused.ends_on as pause_ends_on,
        -- Nobody knows whom a push reached that a restore has lost, so it starts everyone's cooldown.
        max(coalesce(audience.due_on, 0), audience.cooldown_days + max(:lost_day, coalesce(cooldowns.began_on, 0)))
            as cooldown_ends_on,
        case when last_turns.turn_day > coalesce(audience.last_mailed_on, 0) then last_turns.turn_day end
            as reached_on,
        audience.customer_id in (select stuck.customer_id from stuck) as is_stuck

    from audience
    left join customers on audience.customer_id = customers.customer_id
    left join paused on audience.customer_id = paused.customer_id
    left join cooldowns on audience.customer_id = cooldowns.customer_id
    left join last_turns on audience.customer_id = last_turns.customer_id

),

judged as (

    select
        standings.customer_id,
        standings.address_hash,
        standings.reached_on,
        standings.send_order,
        standings.is_stuck,
        first_offers.kind,
        first_offers.has_items,
        first_offers.has_ordinary_picks,
        first_offers.may_have_picks_instead,
        coalesce(standings.pause_ends_on, standings.cooldown_ends_on) as due_on,
        case
            when not coalesce(standings.is_active, false) then 'INACTIVE'
            when standings.left_out_as is not null then upper(standings.left_out_as)
            when standings.customer_id in (select have_left.customer_id from have_left) then 'SUPPRESSED'
            when standings.address_hash in (select closed.address_hash from closed_addresses as closed)
                then 'SUPPRESSED'
            when standings.pause_ends_on is not null then 'PAUSED'
            when standings.cooldown_ends_on > :today then 'COOLDOWN'
            when first_offers.kind is null then 'NO_KIND'
        end as skip

    from standings
    left join first_offers on standings.customer_id = first_offers.customer_id

),

left_out_items as (

    select
        customer_id,
        json_group_object(item_id, is_bought) as is_bought_by_item

    from ruled_out
    group by customer_id

)

select
    judged.customer_id,
    judged.address_hash,
    judged.skip,
    judged.due_on,
    judged.kind,
    judged.has_items,
    judged.has_ordinary_picks,
    judged.may_have_picks_instead,
    judged.is_stuck,
    left_out_items.is_bought_by_item,
    -- Whoever has been reached since the build comes last. The stuck get one place in 25: at the head of the line they
    -- would look like a broken relay and stop every push, and at its end they might never be reached.
    row_number() over (
        partition by judged.skip is null, judged.is_stuck
        order by judged.reached_on nulls first, judged.send_order, judged.customer_id
    ) * case when judged.is_stuck then 25 else 1 end as place

from judged
left join left_out_items on judged.customer_id = left_out_items.customer_id

union all

-- The build has left these out of the audience, and the operator should hear why.
select
    customer_id,
    address_hash,
    upper(left_out_as) as skip,
    null as due_on,
    null as kind,
    null as has_items,
    null as has_ordinary_picks,
    null as may_have_picks_instead,
    null as is_stuck,
    null as is_bought_by_item,
    null as place

from customers
where
    :is_for_all_segments and is_active and left_out_as is not null
    and customer_id not in (select audience.customer_id from audience)

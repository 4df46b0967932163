-- What each person has bought, or been mailed, since the build.
create table ruled_out as
with

had as (

    select
        ids.customer_id,
        new_purchases.item_id,
        coalesce(new_purchases.purchased_at, :now) as bought_at

    from new_purchases
    inner join ids on new_purchases.customer_id = ids.linked_id

    union all

    -- An id that is new since the build is theirs if it has their address.
    select
        reader.customer_id,
        new_purchases.item_id,
        coalesce(new_purchases.purchased_at, :now) as bought_at

    from new_purchases
    inner join customers as buyer on new_purchases.customer_id = buyer.customer_id
    inner join customers as reader on buyer.address_hash = reader.address_hash

    union all

    select
        ids.customer_id,
        mailed_items.item_id,
        null as bought_at

    from mailed_items
    inner join ids on mailed_items.customer_id = ids.linked_id
    inner join audience on ids.customer_id = audience.customer_id
    -- Of the mail that they have counted, the models decide what may come again. Beside a push, they may count a part.
    where mailed_items.push_day > coalesce(audience.last_mailed_on, 0) or mailed_items.push_day >= :near_the_build

)

-- Whoever has had one variant of a product is offered no other.
select
    had.customer_id,
    coalesce(variants.item_id, had.item_id) as item_id,
    max(had.bought_at) as bought_at

from had
left join items on had.item_id = items.item_id
left join items as variants on items.product_id = variants.product_id
where had.customer_id in (select offers.customer_id from offers)
group by had.customer_id, coalesce(variants.item_id, had.item_id);

-- The items that an offer can still be about. Timely mail is about its items whether or not they were mailed before.
create table open_items as
select offer_items.*

from offer_items
inner join offers
    on
        offer_items.customer_id = offers.customer_id
        and offer_items.kind = offers.kind
        and offer_items.occasion is offers.occasion
inner join items on offer_items.item_id = items.item_id
left join item_variants
    on offer_items.item_id = item_variants.item_id and offer_items.variant_id = item_variants.variant_id
left join ruled_out
    on
        offer_items.customer_id = ruled_out.customer_id
        and offer_items.item_id = ruled_out.item_id
        and (not offers.is_timely or ruled_out.bought_at >= coalesce(offers.as_of, ''))
where
    ruled_out.item_id is null
    and offer_items.variant_id is item_variants.variant_id
    and (
        offer_items.max_price is null
        or cast(coalesce(item_variants.price, items.price) as real) <= offer_items.max_price
    );

create index open_items_by_customer on open_items (customer_id)

{{ config(enabled=setting('allow_repurchase'), materialized='view') }}

select
    repeats.customer_id,
    repeats.item_id,
    1 as tier,
    repeats.score

from {{ ref('repeat_purchases') }} as repeats
inner join {{ ref('mail_audience') }} as audience on repeats.customer_id = audience.customer_id
where {{ is_new_to_customer('repeats.customer_id', 'repeats.lead_item_id', allow_repurchase=true) }}

union all

-- What nobody buys again is a last resort, for a customer who has had all else.
select
    timeline.customer_id,
    coalesce(own.item_id, timeline.item_id) as item_id,
    4 as tier,
    1e0 as score

from {{ ref('customer_timeline') }} as timeline
inner join {{ ref('mail_audience') }} as audience on timeline.customer_id = audience.customer_id
left join {{ ref('bought_variants') }} as own
    on timeline.customer_id = own.customer_id and timeline.item_id = own.lead_item_id
inner join {{ ref('shop_items') }} as items on coalesce(own.item_id, timeline.item_id) = items.item_id
where
    not timeline.is_practice
    and items.is_available
    and not coalesce(own.is_sold_out, false)
    and {{ is_new_to_customer('timeline.customer_id', 'timeline.item_id', allow_repurchase=true) }}

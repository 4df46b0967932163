{{ config(materialized='view') }}

{% set live = platform_model('live_purchases') if is_platform() else ref('input_purchases') %}
{% set columns = columns_of(live) %}

with

shown as (

    select
        purchase_id,
        customer_id,
        item_id,
        {{ as_timestamp(optional(columns, 'purchased_at')) }} as purchased_at,
        coalesce({{ optional(columns, 'quantity') }}, 1) as quantity,
        {{ optional(columns, 'amount') }} as amount

    from {{ live }}
    -- A backtest has counted all that there was before its cutoff.
    where not coalesce({{ optional(columns, 'is_cancelled') }}, false) and {{ not setting('purchases_before') }}

)

-- A view, so that the sender sees what was bought after the build. By id, as a line's time need not be its arrival.
select
    shown.customer_id,
    coalesce(variants.item_id, shown.item_id) as item_id,
    {{ latest_time_of('shown.purchased_at') }} as purchased_at

from shown
left join {{ ref('customer_consumption_history') }} as built
    on
        shown.purchase_id = built.purchase_id
        and shown.customer_id = built.customer_id
        and shown.item_id = built.item_id
        and coalesce(built.verdict, 'purged') = 'purged'
        -- A narrower build may have added to the history since the marts, and this view, were built.
        and coalesce(built.counted_since, 0) <= {{ build_number() }}
left join {{ ref('shop_items') }} as bought on shown.item_id = bought.item_id
left join {{ ref('shop_items') }} as variants on bought.product_key = variants.product_key
where
    built.purchase_id is null
    and shown.customer_id is not null
    -- Asked of shown.item_id, this would let MySQL start from the items, and read the lines out of order.
    and coalesce(variants.item_id, shown.item_id) is not null
    and {{ is_sale('shown') }}

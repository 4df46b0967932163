{{ config(materialized='table', meta={'primary_key': ['purchase_id']}) }}
-- depends_on: {{ ref('stg_prestashop__problems') }}

{% set vouchers = prefixed_table('prestashop', 'order_cart_rule') %}

with

vouchers as (

    -- A voucher for free shipping has the cost of shipping in its value.
    select
        orders.id_order as order_id,
        greatest(sum(vouchers.value_tax_excl) - max(vouchers.free_shipping * orders.total_shipping_tax_excl), 0)
        / nullif(max(orders.conversion_rate), 0) as amount

    from {{ vouchers }} as vouchers
    inner join {{ prefixed_table('prestashop', 'orders') }} as orders on vouchers.id_order = orders.id_order
    where {{ 'vouchers.deleted = 0' if 'deleted' in columns_of(vouchers) else 'true' }}
    group by orders.id_order

),

totals as (

    select
        order_lines.*,
        coalesce(vouchers.amount, 0) as order_vouchers,
        sum(order_lines.amount) over (partition by order_lines.order_id) as order_amount,
        sum(order_lines.refunded_amount) over (partition by order_lines.order_id) as order_refunds

    from {{ ref('stg_prestashop__order_lines') }} as order_lines
    left join vouchers on order_lines.order_id = vouchers.order_id

),

paid as (

    -- Vouchers are shared among the lines. A refund is noted at the price before them, so it may be more than was paid.
    select
        *,
        amount * coalesce(greatest(1 - {{ ratio('order_vouchers', 'order_amount') }}, 0), 1) as paid_amount,
        coalesce(least({{ ratio('greatest(order_amount - order_vouchers, 0)', 'order_refunds') }}, 1), 1)
            as share_paid_back

    from totals

),

signs as (

    select 1 as sign
    union all
    select -1 as sign

)

-- A refund is kept on the line that it pays back, without a time. It takes that line's id with a minus sign.
select
    signs.sign * paid.purchase_id as purchase_id,
    paid.order_id,
    paid.customer_id,
    paid.item_id,
    paid.variant_id,
    {{ timestamp_or_null('paid.purchased_at') }} as purchased_at,
    case
        when signs.sign = 1 or paid.is_refunded then signs.sign * paid.quantity
        else -paid.refunded_quantity
    end as quantity,
    {{ as_decimal(
        'case when signs.sign = 1 or paid.is_refunded then signs.sign * paid.paid_amount '
        ~ 'else -paid.refunded_amount * paid.share_paid_back end'
    ) }} as amount,
    paid.is_open,
    paid.is_cancelled

from paid
cross join signs
where signs.sign = 1 or paid.is_refunded or paid.refunded_quantity > 0 or paid.refunded_amount > 0

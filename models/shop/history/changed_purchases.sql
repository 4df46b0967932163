{{ config(meta={'primary_key': ['purchase_id']}, pre_hook='{{ migrate_history() }}') }}

{% do check_history_is_this_shops(ref('input_purchases')) %}
{% set has_lost_a_payment = 'coalesce(purchases.payment_count < kept.payment_count, false)' %}

-- Every row is compared, because a correction can be of any age and need not leave a timestamp.
select
    purchases.purchase_id,
    coalesce(purchases.order_id, kept.order_id) as order_id,
    coalesce(purchases.customer_id, kept.customer_id) as customer_id,
    coalesce(purchases.item_id, kept.item_id) as item_id,
    coalesce(purchases.purchased_at, kept.purchased_at) as purchased_at,
    purchases.quantity,
    case
        when {{ has_lost_a_payment }} then kept.amount
        else coalesce(purchases.amount, kept.amount)
    end as amount,
    case
        when {{ has_lost_a_payment }} then kept.payment_count
        else coalesce(purchases.payment_count, kept.payment_count)
    end as payment_count,
    purchases.shop,
    purchases.verdict,
    coalesce(purchases.variant_id, kept.variant_id) as variant_id,
    purchases.is_open,
    purchases.is_automatic,
    purchases.is_subscribed,
    case
        when
            kept.purchase_id is null or kept.verdict in ('withdrawn', 'cancelled')
            or {{ is_corrected('customer_id') }} or {{ is_corrected('item_id') }}
            then {{ build_number() }}
        else kept.counted_since
    end as counted_since,
    kept.customer_id as earlier_customer_id,
    kept.purchase_id is null or coalesce(kept.verdict = 'withdrawn', false) as has_arrived

from {{ ref('shown_purchases') }} as purchases
left join {{ history_so_far() }} as kept on purchases.purchase_id = kept.purchase_id
where
    {{ has_history() }} and (
        kept.purchase_id is null
        or coalesce(purchases.verdict, '') <> coalesce(kept.verdict, '')
        {% for column in [
            'order_id', 'customer_id', 'item_id', 'purchased_at', 'quantity', 'amount', 'payment_count', 'variant_id',
        ] %}
            or {{ is_corrected(column) }}
        {% endfor %}
        {% for flag in ['is_open', 'is_automatic', 'is_subscribed'] %}
            or coalesce(purchases.{{ flag }}, false) <> coalesce(kept.{{ flag }}, false)
        {% endfor %}
    )

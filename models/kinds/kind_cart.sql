{{ config(enabled='cart' in kinds_in_use(), tags='live') }}

{# The reminder goes once a cart has lain so many hours, and no longer after so many. #}
{% set hours_to_wait, hours_to_give_up = 4, 72 %}
{# Whoever keeps changing their cart hears of it once in so many days. #}
{% set days_apart = 7 %}

select
    carts.customer_id,
    carts.item_id,
    carts.variant_id,
    {{ as_text('carts.left_at', 19) }} as occasion,
    {{ hours_after('carts.left_at', 'coalesce(variants.cart_hours, ' ~ hours_to_wait ~ ')') }} as not_before,
    {{ hours_after('carts.left_at', hours_to_give_up) }} as not_after,
    true as is_timely,
    true as is_ended_by_purchase,
    carts.as_of,
    {{ days_apart }} as min_days_apart,
    carts.url as link

from {{ ref('open_carts') }} as carts
{{ then_join() }} {{ ref('mail_audience') }} as audience on carts.customer_id = audience.customer_id
inner join {{ ref('variant_settings') }} as variants on audience.variant_number = variants.variant_number

{# For each of `members`, who have a customer_id and an assigned_at: what they have spent since, and in the year before.
   A renewal would have come with or without the mail, so it is left out. #}
{% macro spending_of(members, until=none) %}
    {% set is_since = latest_time_of('purchases.purchased_at') ~ ' > members.counts_from' %}
    select
        purchases.customer_id,
        sum(case when {{ is_since }} then purchases.amount end) as revenue,
        count(distinct case when {{ is_since }} and purchases.is_purchase then cast(purchases.purchased_at as date) end)
            as order_days,
        sum(case when not {{ is_since }} then purchases.amount end) as earlier_revenue
    from {{ ref('customer_consumption') }} as purchases
    inner join {{ members }} as members on purchases.customer_id = members.customer_id
    where
        not purchases.is_open
        and not purchases.is_automatic
        and purchases.purchased_at > {{ add_seconds('members.assigned_at', -365 * 86400) }}
        and purchases.purchased_at <= {{ until or timestamp_literal(shop_now()) }}
    group by purchases.customer_id
{% endmacro %}


{# The mail can take credit for this line: it was paid for and kept, within `attribution_days` after it. #}
{% macro was_bought_after(line, mail, counts_from=none) %}
    {{ line }}.is_purchase
    and not {{ line }}.is_open
    and not {{ line }}.is_automatic
    and {{ latest_time_of(line ~ '.purchased_at') }} > {{ counts_from or mail ~ '.sent_at' }}
    and {{ line }}.purchased_at <= {{ add_seconds(mail ~ '.sent_at', setting('attribution_days') * 86400) }}
{% endmacro %}

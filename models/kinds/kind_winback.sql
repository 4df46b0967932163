{{ config(enabled='winback' in kinds_in_use()) }}

select
    customers.customer_id,
    true as is_ended_by_purchase

from {{ ref('customer_value') }} as customers
inner join {{ ref('mail_audience') }} as audience on customers.customer_id = audience.customer_id
left join {{ ref('mailed_kinds') }} as mailed on customers.customer_id = mailed.customer_id and mailed.kind = 'winback'
where
    customers.stage in ('lapsing', 'lapsed')
    and coalesce(mailed.last_mailed_on <= customers.last_ordered_on, true)
    -- Their latest order may stand under another of the many ids at their address.
    and not audience.has_placeholder

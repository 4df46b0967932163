{{ config(materialized='view') }}

{% if uses('kinds') %}
    select * from {{ ref('customer_kinds') }}

    union all

    {{ offers_in(ref('live_offers')) }}
{% else %}
    select
        customer_id,
        'picks' as kind,
        '' as occasion,
        1 as priority,
        cast(null as date) as kind_mailed_on,
        cast(null as date) as kind_due_on,
        false as has_items,
        true as has_ordinary_picks,
        false as is_ended_by_purchase,
        false as is_timely,
        {{ as_timestamp('null') }} as not_before,
        {{ as_timestamp('null') }} as not_after,
        {{ as_timestamp('null') }} as as_of,
        {{ as_integer('null') }} as min_days_apart,
        {{ text_or_null(none, 1) }} as link,
        {{ text_or_null(none, 1) }} as picture

    from {{ ref('mail_audience') }}
{% endif %}

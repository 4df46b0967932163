{{ config(materialized='view') }}

{% if uses('kinds') %}
    select * from {{ ref('customer_kinds') }}
{% else %}
    select
        customer_id,
        'picks' as kind,
        1 as priority,
        cast(null as date) as kind_mailed_on,
        false as has_items,
        true as has_ordinary_picks,
        false as is_ended_by_purchase

    from {{ ref('mail_audience') }}
{% endif %}

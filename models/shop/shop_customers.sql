{{ config(meta={'primary_key': ['customer_id'], 'indexed_by': [['address_hash']]}) }}

{% set columns = columns_of(ref('input_customers')) %}
{% set now = timestamp_literal(shop_now()) %}

select
    customer_id,
    name,
    {{ language_tag('language') }} as locale,
    coalesce(is_active, false) as is_active,
    {{ is_tracked('shop') }} as is_tracked,
    coalesce(not may_track, false) as refuses_tracking,
    coalesce({{ optional_flag(columns, 'is_guest') }}, false) as is_guest,
    {{ number_or_null(as_text(optional(columns, 'order_count'))) }} as order_count,
    coalesce({{ is_placeholder('email') }}, false) as has_placeholder,
    coalesce({{ is_marketplace_address('email') }}, false) as has_marketplace_address,
    {% for name in ['signed_up_at', 'consented_at', 'consent_changed_at'] %}
        case when {{ optional_time(columns, name) }} <= {{ now }} then {{ optional_time(columns, name) }} end
            as {{ name }},
    {% endfor %}
    {{ address_hash('email') }} as address_hash

from {{ ref('input_customers') }} as shop

{% set required = ['customer_id', 'name', 'email', 'is_active'] %}
{% set optional_names = ['first_name', 'language'] %}
{% set columns = shop_columns(shop_table('customers'), required) %}

select
    {{ shop_id('customers', 'customer_id') }} as customer_id,
    case when forgotten.customer_id is null then {{ as_text('shop.name') }} end as name,
    case when forgotten.customer_id is null then {{ as_text('shop.email') }} end as email,
    {% for name in optional_names %}
        case when forgotten.customer_id is null then {{ optional_text(columns, name) }} end as {{ name }},
    {% endfor %}
    {% for name, column in columns.items() if name not in required + optional_names + ['may_track'] %}
        case
            when forgotten.customer_id is null then {{ passed_through(column) }}
        end as {{ 'shop_segment' if name == 'segment' else quoted(name) }},
    {% endfor %}
    -- A word that is neither yes nor no gives no leave to track.
    case
        when trim({{ as_text(optional(columns, 'may_track')) }}) <> ''
            then coalesce({{ flag_or_null(columns, 'may_track') }}, false)
    end as may_track,
    forgotten.customer_id is null and {{ as_flag(columns, 'is_active') }} as is_active

from {{ shop_table('customers') }} as shop
left join {{ ref('stg_ledger__forgotten') }} as forgotten
    on {{ id_text(shop_id('customers', 'customer_id')) }} = forgotten.customer_id

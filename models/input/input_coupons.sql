{{ config(enabled=uses('coupons')) }}

{% set coupons = added_table('coupons') %}
{% set columns = columns_of(coupons) %}

{# A shop's own database may have a table of this name that has nothing to do with Pickpost. #}
{% if 'kind' in columns and 'code' in columns %}
    select
        lower(trim({{ as_text('shop.kind', 64) }})) as kind,
        trim({{ as_text('shop.code') }}) as code,
        cast({{ on_shop_clock(columns, 'expires_on') if 'expires_on' in columns else 'null' }} as date) as expires_on

    from {{ coupons }} as shop
    where {{ takes_coupons('lower(trim(' ~ as_text('shop.kind') ~ '))') }}
{% else %}
    {{ no_rows({'kind': 'text', 'code': 'text', 'expires_on': 'date'}) }}
{% endif %}

{{ config(enabled=setting('shop') == 'prestashop' and uses('telling')) }}

{% set footer_form = prefixed_table('prestashop', 'emailsubscription', is_optional=true) %}

select
    email,
    ticked_at as consented_at,
    case
        when place = 'footer' then {{ literal(footer_form.identifier) }}
        else {{ literal(prefixed_table('prestashop', 'customer').identifier) }}
    end as table_name,
    case when place = 'footer' then 'id' else 'id_customer' end as key_name,
    record_id as key_value,
    case when place = 'footer' then 'active' else 'newsletter' end as field_name,
    '0' as no_value

from {{ ref('stg_prestashop__consent_answers') }}
where has_agreed

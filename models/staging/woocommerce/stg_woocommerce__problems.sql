select 'WPML or Polylang keeps a product per language, which would be offered as different items' as problem

from {{ ref('stg_woocommerce__settings') }}
where has_translated_products

union all

select
    'prices are entered and shown differently as to tax, by rates that are compound or go by postcode or city'
        as problem

from {{ ref('stg_woocommerce__tax_factors') }}
where not is_certain

union all

select
    concat(
        count(*), ' paid orders are in ', currency, ', such as ', min(order_id),
        ', and the shop keeps no rate for them; give them one in stg_woocommerce__order_totals'
    ) as problem

from {{ ref('stg_woocommerce__orders') }}
where payment = 'paid' and rate is null
group by currency

{% set lists = prefixed_table('woocommerce', 'mailpoet_segments', is_optional=true) %}
{% for name in (setting('consent_lists') or []) if platform_setting('has_mailpoet') and columns_of(lists) %}
    union all

    select {{ literal('the var consent_lists names ' ~ name ~ ', and MailPoet has no list of that name') }} as problem

    from {{ lists }}
    where
        {{ as_text('name') }} = {{ literal(name) }}
        and deleted_at is null and type in ('default', 'woocommerce_users')
    having count(*) = 0
{% endfor %}

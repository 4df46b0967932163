select
    'prices are entered and shown differently as to tax, by rates that are compound or go by postcodes or cities'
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

-- depends_on: {{ ref('stg_woocommerce__lists') }}
{% for name in (setting('consent_lists') or []) if consent_plugin() %}
    union all

    select {{ literal('the var consent_lists names ' ~ name ~ ', and the plugin has no list of that name') }} as problem

    from {{ ref('stg_woocommerce__lists') }}
    where name = {{ literal(name) }}
    having count(*) = 0
{% endfor %}

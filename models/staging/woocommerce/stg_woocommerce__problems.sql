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
where is_paid and rate is null
group by currency

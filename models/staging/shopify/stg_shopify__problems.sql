select 'the orders are in several currencies, and the export has no rates' as problem

from {{ ref('stg_shopify__settings') }}
where currency_count > 1

union all

select
    concat(
        'the products export has no stock for tracked variants, as when a shop has several locations; ',
        'export the inventory too, and run `sender load shopify_inventory FILE`'
    ) as problem

from {{ ref('stg_shopify__variants') }}
where is_available is null
having count(*) > 0

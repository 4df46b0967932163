select 'this is a multistore, whose shops have their own prices, links and customers' as problem

from {{ ref('stg_prestashop__settings') }}
where shop_count > 1

union all

select 'products have an ecotax, which their prices would lack' as problem

from {{ ref('stg_prestashop__settings') }}
where
    use_ecotax = 1 and exists (
        select 1 from {{ prefixed_table('prestashop', 'product_shop') }} as products
        where products.ecotax > 0
    )

union all

select 'the group of visitors has a reduction, which their prices would lack' as problem

from {{ ref('stg_prestashop__settings') }} as settings
where
    settings.visitor_reduction <> 0 or exists (
        select 1 from {{ prefixed_table('prestashop', 'group_reduction') }} as reductions
        where reductions.id_group = settings.unidentified_group and reductions.reduction <> 0
    )

union all

select 'prices are rounded always up or always down, and would be off by a cent' as problem

from {{ ref('stg_prestashop__settings') }}
where price_round_mode in (0, 1)

union all

select concat('the tax rules group ', id_tax_rules_group, ' has several rules where the shop is') as problem

from {{ ref('stg_prestashop__tax_rates') }}
where rule_count > 1

union all

select concat(count(*), ' valid orders have no conversion rate, such as ', min(id_order)) as problem

from {{ prefixed_table('prestashop', 'orders') }}
where valid = 1 and conversion_rate <= 0
having count(*) > 0

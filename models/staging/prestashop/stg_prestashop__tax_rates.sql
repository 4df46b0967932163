{{ config(materialized='table', meta={'primary_key': ['id_tax_rules_group']}) }}

-- A visitor is taxed as in the default country. Rules for some postcodes or for another state do not bear on that.
select
    rules.id_tax_rules_group,
    max(taxes.rate) / 100 as rate,
    count(*) as rule_count

from {{ prefixed_table('prestashop', 'tax_rule') }} as rules
inner join {{ prefixed_table('prestashop', 'tax_rules_group') }} as rule_groups
    on rules.id_tax_rules_group = rule_groups.id_tax_rules_group
inner join {{ prefixed_table('prestashop', 'tax') }} as taxes on rules.id_tax = taxes.id_tax
inner join {{ ref('stg_prestashop__settings') }} as settings on rules.id_country = settings.country_default
where
    settings.tax = 1
    and rule_groups.active = 1
    and rules.id_state in (0, settings.shop_state_id)
    and rules.zipcode_from in ('', '0')
    and rules.id_tax_rules_group in (
        select products.id_tax_rules_group from {{ prefixed_table('prestashop', 'product_shop') }} as products
    )
group by rules.id_tax_rules_group

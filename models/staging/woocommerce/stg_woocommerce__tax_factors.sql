{{ config(materialized='table', meta={'primary_key': ['tax_class']}) }}

with

rates as (

    -- Those that hold where the shop is. Of each priority one counts: the one that names the place most exactly.
    select
        {{ as_text('rates.tax_rate_class', 200) }} as tax_class,
        {{ number_or_null('rates.tax_rate') }} / 100 as rate,
        rates.tax_rate_compound = 1 or exists (
            select 1 from {{ prefixed_table('woocommerce', 'woocommerce_tax_rate_locations') }} as locations
            where locations.tax_rate_id = rates.tax_rate_id
        ) as is_intricate,
        row_number() over (
            partition by rates.tax_rate_class, rates.tax_rate_priority
            order by rates.tax_rate_country desc, rates.tax_rate_state desc, rates.tax_rate_id asc
        ) as choice,
        settings.adds_tax

    from {{ prefixed_table('woocommerce', 'woocommerce_tax_rates') }} as rates
    inner join {{ ref('stg_woocommerce__settings') }} as settings
        on
            {{ as_text('rates.tax_rate_country') }} in ('', settings.country)
            and {{ as_text('rates.tax_rate_state') }} in ('', settings.state)
    where settings.removes_tax or (settings.adds_tax and settings.taxes_visitors)

)

select
    tax_class,
    1 + sum(case when adds_tax and choice = 1 then rate else 0 end) as multiplier,
    1 + sum(case when not adds_tax and choice = 1 then rate else 0 end) as divisor,
    not max(is_intricate) as is_certain

from rates
group by tax_class

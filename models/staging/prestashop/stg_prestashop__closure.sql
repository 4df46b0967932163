select 'PrestaShop is in maintenance' as cause

from (
    select entries.value

    from {{ prefixed_table('prestashop', 'configuration') }} as entries
    inner join {{ ref('stg_prestashop__settings') }} as settings
        on coalesce(entries.id_shop, 0) in (0, settings.id_shop)
    where entries.name = 'PS_SHOP_ENABLE'
    order by entries.id_shop desc, entries.id_shop_group desc
    limit 1
) as chosen
where coalesce(value, '') in ('', '0')

{{ config(meta={'primary_key': ['customer_id']}) }}

-- Whoever speaks a language that has no phrases is written to in the shop's.
select
    customers.customer_id,
    coalesce(regional.language, broad.language, shop.language) as language,
    case
        when regional.language is null and broad.language is null then shop.shop_locale
        else customers.locale
    end as locale,
    -- Their items are in their own language wherever the shop has that.
    customers.locale as text_locale

from {{ ref('shop_customers') }} as customers
left join {{ ref('shop_languages') }} as regional on customers.locale = regional.language
left join {{ ref('shop_languages') }} as broad on broad.language = {{ without_region('customers.locale') }}
left join {{ ref('shop_languages') }} as shop on shop.is_the_shops

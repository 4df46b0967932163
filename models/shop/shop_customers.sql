{{ config(meta={'primary_key': ['customer_id']}) }}

{% set plain_address = remove_matches('email', '\\p{Cf}|^[\\s\\p{Z}\\p{Cf}]+|[\\s\\p{Z}\\p{Cf}]+$') %}
{% set locale = language_tag('customers.language') %}

select
    customers.customer_id,
    customers.name,
    coalesce(customers.is_active, false) as is_active,
    -- Whoever speaks a language that has no phrases is written to in the shop's.
    coalesce(regional.language, broad.language, shop.language) as language,
    case
        when regional.language is null and broad.language is null then shop.shop_locale
        else {{ locale }}
    end as locale,
    -- Without case, padding or invisible characters. stg_ledger__spellings leads from here to the address's own key.
    {{ as_text(sha256_hex('lower(' ~ plain_address ~ ')'), 64) }} as address_hash

from {{ ref('input_customers') }} as customers
left join {{ ref('shop_languages') }} as regional on regional.language = {{ locale }}
left join {{ ref('shop_languages') }} as broad on broad.language = {{ without_region(locale) }}
left join {{ ref('shop_languages') }} as shop on shop.is_the_shops

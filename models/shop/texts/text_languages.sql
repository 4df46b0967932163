{{ config(enabled=uses('translations'), meta={'primary_key': ['locale', 'language']}) }}

with

languages as (

    select language from {{ ref('input_item_texts') }}
    union distinct
    select language from {{ ref('input_category_texts') }}

),

locales as (

    select distinct locale from {{ ref('shop_customers') }}

)

select
    locales.locale,
    languages.language,
    case
        when languages.language = locales.locale then 1
        when languages.language = {{ without_region('locales.locale') }} then 2
        else 3
    end as preference

from locales
inner join languages on {{ without_region('locales.locale') }} = {{ without_region('languages.language') }}
cross join {{ ref('shop_languages') }} as shop
where
    shop.is_the_shops
    -- Another region's words are better than another language, and no better than the shop's own in that language.
    and (
        languages.language in (locales.locale, {{ without_region('locales.locale') }})
        or {{ without_region('locales.locale') }} <> {{ without_region('shop.shop_locale') }}
    )

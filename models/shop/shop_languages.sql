{{ config(meta={'primary_key': ['language']}) }}

{% set shop_locale = language_tag(literal(shop_setting('language'))) %}

with

languages as (

    select distinct language from {{ ref('shop_phrases') }}

)

-- A shop in de-at speaks de, unless de-at has phrases of its own.
select
    language,
    {{ shop_locale }} as shop_locale,
    language = coalesce(
        (
            select own.language from languages as own
            where own.language = {{ shop_locale }}
        ),
        {{ without_region(shop_locale) }}
    ) as is_the_shops

from languages

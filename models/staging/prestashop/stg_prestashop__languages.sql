select
    id_lang,
    {{ as_text('iso_code', 8) }} as iso_code,
    active = 1 as is_active,
    -- PrestaShop's codes for the likes of British English, such as gb, name no language.
    {{ as_text('case when iso_code = left(locale, 2) then iso_code else locale end', 8) }} as language

from {{ prefixed_table('prestashop', 'lang') }}

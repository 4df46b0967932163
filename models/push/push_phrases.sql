select
    language,
    phrase,
    text

from {{ ref('shop_phrases') }}

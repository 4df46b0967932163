select
    language,
    phrase,
    text

from {{ ref('shop_phrases') }}

{% if uses('campaigns') %}
    union all

    select
        language,
        phrase,
        text

    from {{ ref('campaign_phrases') }}
{% endif %}
